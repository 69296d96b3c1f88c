// The longest that the clocks' thread is held up while a large tournament starts or a ladder restarts. Argument: [BOTS]
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { packagePath } from "../../src/support/package-path.js";
import { makeBigArena } from "./big-arena.js";
import { newFolder, startInstantBots, startServe, whole } from "./processes.js";

const WATCH_MS = 12_000;
const bots = Number(process.argv[2] ?? 1000);
const names = Array.from({ length: bots }, (_, at) => `bot-${at}`);
const url = await startInstantBots();
const data = newFolder();
// With this many games the ladder is at its last openings, so a restart has to make nearly all of them.
await makeBigArena(data, { bots, games: 20_990, url, analysedShare: 0 });
process.env.STALLS_FILE = join(newFolder(), "stalls.json");
process.env.NODE_OPTIONS = `--import ${new URL("stall-probe.mjs", import.meta.url)}`;

async function report(what, pid) {
  await sleep(WATCH_MS);
  process.kill(pid, "SIGUSR2");
  await sleep(500);
  const { wallMs, blockedMs } = JSON.parse(readFileSync(process.env.STALLS_FILE, "utf8"));
  console.log(`${what}: blocked for at most ${whole(blockedMs)} ms, or ${whole(wallMs)} ms with its wait for a core`);
}

const [list, out] = [join(newFolder(), "bots.csv"), newFolder()];
writeFileSync(list, ["name,url", ...names.map((name) => `${name},${url}/${name}`)].join("\n"));
for (const what of ["the command starts a tournament", "the command resumes it"]) {
  const words = [packagePath("dist/src/cli/main.js"), "tournament", "--bots", list, "--games", "2", "--out", out];
  const child = spawn(process.execPath, words, { stdio: "ignore" });
  await report(what, child.pid).finally(() => child.kill("SIGKILL"));
  await once(child, "exit");
}

const quiet = await startServe(data, ["--no-ladder", "--no-analysis"]);
const { id } = await quiet.admin.startTournament({ bots: names, games: 2 });
await report("an arena starts a tournament", quiet.pid);
await quiet.admin.cancelTournament(id);
await quiet.stop();

const restarted = await startServe(data, ["--no-analysis"]);
await report("a ladder restarts", restarted.pid);
await restarted.stop();
