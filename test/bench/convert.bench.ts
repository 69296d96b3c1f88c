// `npm run bench -- convert [GAMES] [FORMAT…]`: the built command on a file of tagged 7x6 games.
import { spawnSync } from "node:child_process";
import { appendFileSync, mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { formatGames } from "../../src/notation/index.js";
import { packagePath } from "../../src/support/package-path.js";
import { plainGame } from "../notation/games.js";

const BATCH = 5000;
const games = Math.ceil(Number(process.argv[2] ?? 1_000_000) / BATCH) * BATCH;
const formats = process.argv.length > 3 ? process.argv.slice(3) : ["centre", "jsonl", "csv"];
const folder = mkdtempSync(join(tmpdir(), "c4arena-bench-"));
const main = packagePath("dist/src/cli/main.js");

/** Runs Node with its output thrown away, and has it report its own use of the machine. */
function measure(args) {
  const probe = pathToFileURL(join(folder, "probe.mjs")).href;
  const started = performance.now();
  const run = spawnSync(process.execPath, ["--import", probe, ...args], { stdio: ["ignore", "ignore", "pipe"] });
  const wallMs = performance.now() - started;
  if (run.status !== 0) throw new Error(String(run.stderr));
  const usage = JSON.parse(String(run.stderr));
  return { wallMs, cpuMs: (usage.userCPUTime + usage.systemCPUTime) / 1000, peakMb: usage.maxRSS / 1024 };
}

function report(name, { wallMs, cpuMs, peakMb }) {
  const rate = (ms) => Math.round((games / ms) * 1000).toLocaleString("en");
  console.log(`${name}: ${rate(wallMs)} games/s (${rate(cpuMs)} by CPU time), peak ${peakMb.toFixed(0)} MB`);
}

try {
  writeFileSync(
    join(folder, "probe.mjs"),
    'process.on("exit", () => console.error(JSON.stringify(process.resourceUsage())));',
  );
  const batch = Array.from({ length: BATCH }, (_, seed) => ({
    id: crypto.randomUUID(),
    ...plainGame("7x6", seed),
    date: new Date(seed * 1000).toISOString(),
    tournament: "0193f6b2-7c1e-7a40-9d55-3b8e0c2f41aa",
    pair: seed + 1,
    clock: { moveMs: 1000, bankMs: 2000 },
    redVersion: 1,
    yellowVersion: 2,
    opening: 2,
  }));
  const file = join(folder, "games.c4n");
  const text = Buffer.from(formatGames(batch, "centre"));
  for (let written = 0; written < games; written += BATCH) appendFileSync(file, text);
  const stones = batch.reduce((sum, game) => sum + game.moves.length, 0) / BATCH;
  console.log(
    `${games} games with 14 tags and ${stones.toFixed(1)} stones each, ${(statSync(file).size / 1e6).toFixed(0)} MB`,
  );

  const copy = `fs.createReadStream(${JSON.stringify(file)}, "utf8").pipe(process.stdout)`;
  report("copying the text (the limit)", measure(["-e", copy]));
  for (const format of formats) report(`convert --to ${format}`, measure([main, "convert", file, "--to", format]));
} finally {
  rmSync(folder, { recursive: true });
}
