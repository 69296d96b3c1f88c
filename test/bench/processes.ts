import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, openSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { ArenaClient } from "../../src/client/index.js";
import { packagePath } from "../../src/support/package-path.js";

const MAIN = packagePath("dist/src/cli/main.js");
const root = mkdtempSync(join(tmpdir(), "c4arena-bench-"));
const children = new Set();
process.on("exit", () => {
  for (const child of children) child.kill("SIGKILL");
  rmSync(root, { recursive: true, force: true });
});

export const ADMIN_TOKEN = "the-benchmark's-token";
export const newFolder = () => mkdtempSync(join(root, "run-"));
export const median = (numbers) => numbers.toSorted((one, other) => one - other)[numbers.length >> 1];
export const whole = (number) => Math.round(number).toLocaleString("en");

function start(args, env = {}, stdio = ["ignore", "pipe", "pipe"]) {
  const child = spawn(process.execPath, args, { env: { ...process.env, ...env }, stdio });
  children.add(child);
  return child.on("exit", () => children.delete(child));
}

/** A field of /proc/PID/status in MB: VmHWM is the peak, VmRSS the present. Linux only. */
export function memoryMb(pid, field = "VmHWM") {
  try {
    return Number(new RegExp(`${field}:\\s*(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1]) / 1024;
  } catch {
    return 0;
  }
}

/** Runs Node to its end. `input` is a file for its stdin, and `quiet` throws its stdout away. */
export async function timeNode(args, { input = undefined, quiet = false } = {}) {
  const startedAt = performance.now();
  const child = start(args, {}, [input ? openSync(input) : "ignore", quiet ? "ignore" : "pipe", "pipe"]);
  let peakMb = 0;
  const watch = setInterval(() => {
    peakMb = Math.max(peakMb, memoryMb(child.pid));
  }, 50);
  const [stdout, stderr, [code]] = await Promise.all([
    quiet || text(child.stdout),
    text(child.stderr),
    once(child, "exit"),
  ]);
  clearInterval(watch);
  if (code !== 0) throw new Error(`node ${args.join(" ")} failed:\n${stderr}`);
  return { seconds: (performance.now() - startedAt) / 1000, peakMb, stdout };
}

export const timeCommand = (args, options) => timeNode([MAIN, ...args], options);

async function addressOf(child) {
  const [line] = await once(child.stdout, "data");
  for (const handle of [child, child.stdout, child.stderr.resume()]) handle.unref();
  return /http:\S+/.exec(line)[0];
}

export const startInstantBots = () =>
  addressOf(start(["--import", "tsx", fileURLToPath(new URL("instant-bots.ts", import.meta.url))]));

export async function startWorker(database, flags = []) {
  const child = start([MAIN, "worker", "--database", database, ...flags]);
  await once(child.stdout, "data");
  for (const handle of [child, child.stdout.resume(), child.stderr.resume()]) handle.unref();
  return child;
}

export async function startServe(data, flags = []) {
  const token = ADMIN_TOKEN;
  const startedAt = performance.now();
  const child = start([MAIN, "serve", "--port", "0", "--data", data, ...flags], { C4ARENA_ADMIN_TOKEN: token });
  const url = await addressOf(child);
  const stop = async (signal = "SIGTERM") => {
    child.ref();
    child.kill(signal);
    await once(child, "exit");
  };
  return { url, pid: child.pid, admin: new ArenaClient({ server: url, token }), startedAt, stop };
}
