import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { packagePath } from "../../src/support/package-path.js";

/** A folder that is removed after the current test. */
export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), "c4arena-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Starts a program that is killed after the current test. */
export function startProgram(command, args, { input = undefined, env = {}, cwd = undefined } = {}) {
  const child = spawn(command, args, { cwd, env: { ...process.env, ...env } });
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) {
    child[name].setEncoding("utf8").on("data", (text) => {
      output[name] += text;
      child.emit("output");
    });
  }
  child.stdin.on("error", () => {}).end(input);
  const done = once(child, "close").then(([code, signal]) => ({ code, signal, ...output }));
  onTestFinished(async () => {
    child.kill("SIGKILL");
    await done;
  });

  /** The first match of `pattern` in the program's output, as soon as it is there. */
  const waitFor = (pattern) =>
    new Promise((resolve, reject) => {
      const look = () => {
        const match = pattern.exec(output.stdout) ?? pattern.exec(output.stderr);
        if (match) resolve(match[1] ?? match[0]);
      };
      child.on("output", look);
      look();
      done.then(() => reject(new Error(`ended without printing ${pattern}:\n${output.stdout}${output.stderr}`)));
    });
  return { child, output, done, waitFor };
}

/** The environment of a child process that first loads this file of test/support. */
export const preloading = (file) => ({
  NODE_OPTIONS: `--require ${JSON.stringify(packagePath(`test/support/${file}`))}`,
});

/** For a child process whose analyses a test waits for. */
export const USUAL_PRIORITY = preloading("usual-priority.cjs");

export const startCli = (args, options = {}) =>
  startProgram(process.execPath, [packagePath("dist/src/cli/main.js"), ...args], options);

/** Runs the built command to its end: `{ code, stdout, stderr }`. */
export const cli = (args, options = {}) => startCli(args, options).done;
