import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { loadHouseBot } from "../../bots/index.js";
import { packagePath } from "../../src/support/package-path.js";
import { startArena } from "../support/arena.js";
import { startBot } from "../support/bots.js";
import { scratch, startProgram } from "../support/cli.js";
import { blocks, PAGES } from "../support/docs.js";
import { THINKERS, writeFiles } from "../support/programs.js";
import { has } from "../support/tools.js";

/** These install something, run for ever or need PostgreSQL. Each has tests of its own. */
const NOT_RUN = /\bnpm |^sudo |^python3 |make-book|fit-weights|postgres:|^c4arena (serve|worker|connect)\b/;

const UNTIL_OVER = `for try in $(seq 300); do curl -s $C4ARENA_SERVER/api/v1/tournaments/$ID | grep '"running"' >/dev/null || break; sleep 0.2; done`;

const linesOf = (page) =>
  blocks(page, "sh")
    .join("")
    .replaceAll("\\\n", "")
    .split("\n")
    .filter((line) => line && !NOT_RUN.test(line));

function runShell(script, options) {
  const start = `set -ex; c4arena() { "$NODE" "$MAIN" "$@"; }; npx() { "$@"; }; curl() { command curl --fail "$@"; }`;
  const env = { NODE: process.execPath, MAIN: packagePath("dist/src/cli/main.js"), ...options.env };
  return startProgram("bash", ["-c", `${start}\n${script}`], { ...options, env }).done;
}

const canRun = (lines) => lines.length > 0 && (has("python3") || !/\.py\b/.test(lines.join()));

test.each(PAGES.filter((page) => canRun(linesOf(page))))(
  "the shell examples of %s run, one after another",
  async (page) => {
    const cwd = scratch();
    writeFileSync(join(cwd, "games.c4n"), "1. 0 0 2. +1 +1 3. -1 **\n");
    const handIns = Object.fromEntries(["ada", "ben", "cy"].map((name) => [`hand-ins/${name}.js`, THINKERS.js(0)]));
    writeFiles(cwd, { ...handIns, "class.csv": "Name,Seat\nAda,1\nBen,2\nCy,3\n" });
    const data = join(cwd, "c4arena-data");
    const arena = await startArena({ data, args: ["--allow-bots", "127.0.0.1"] });
    const [bot, better] = await Promise.all([startBot(), startBot(await loadHouseBot("greedy"))]);
    // Every address in the docs stands for a server that this test started.
    const own = (address, at, text) =>
      /:4000|arena\.example/.test(address) ? arena.url : text.endsWith("new=", at) ? better.url : bot.url;
    const script = linesOf(page)
      .join("\n")
      .replace(/https?:\/\/[\w.:-]+/g, own)
      .replace("/var/lib/c4arena", data)
      .replace("/backups/", "backups/")
      // These hand-ins are the test's own, so it needs no sandbox. A host would wait for the contest's end.
      .replace("--bots hand-ins", "$& --trust-bots")
      .replace(/.*--table grades.*/, (line) => `${UNTIL_OVER}\n${line}\ngrep ^Ada,1,alpha, grades.csv`)
      // The page enters one bot in two ways, and a random bot fails the test of its own blunders.
      .replace(/"alpha","url":"([^"]+)"/, '"beta","url":"$1/beta"')
      .replace(/.*--positions.*/, "$& | grep 'the bot now avoids'");
    const { code, stderr } = await runShell(script, { cwd, env: { C4ARENA_SERVER: arena.url } });
    expect(code, stderr).toBe(0);
  },
);

test.each(PAGES.flatMap((page) => blocks(page, "console")))("prints what the docs show: %s", async (example) => {
  const [command, ...shown] = example.split("\n");
  const { stdout } = await runShell(command.replace("$ ", ""), {});
  for (const part of shown.join("\n").split("…\n")) expect(stdout).toContain(part);
});
