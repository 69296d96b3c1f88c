// The tournament command under each variant, beside 7x6. Arguments: other rules sets to try instead.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { readGames } from "../../src/notation/index.js";
import { newFolder, startInstantBots, timeCommand, whole } from "./processes.js";

const VARIANTS = [
  "anti",
  "threes",
  "double",
  "3d",
  "two-sides",
  "four-sides",
  "10x10,connect5",
  "10x10,four-sides",
  "5x5x4,threes",
  "unbounded",
];
const url = await startInstantBots();

let classic;
for (const rules of ["7x6", ...(process.argv.length > 2 ? process.argv.slice(2) : VARIANTS)]) {
  const out = newFolder();
  const flags = ["--rules", rules, "--games", "4000", "--concurrency", "16", "--analysis-time", "0", "--out", out];
  const { seconds } = await timeCommand(["tournament", `${url}/a`, `${url}/b`, ...flags]);
  const records = readGames(readFileSync(join(out, "games.c4n"), "utf8"));
  const rate = records.reduce((sum, game) => sum + game.moves.length - game.opening, 0) / seconds;
  classic ??= rate;
  console.log(`${rules}: ${whole(rate)} moves/s, ${(rate / classic).toFixed(2)} of 7x6`);
}
