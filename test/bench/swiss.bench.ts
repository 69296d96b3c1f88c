// How long a Swiss round takes to pair, and how fast a Swiss plays beside a round-robin of the same instant bots.
// Arguments: [BOTS TO PAIR] [BOTS TO PLAY].
import { byChance, planOf, simulate } from "../formats/simulate.js";
import { newFolder, startInstantBots, timeNode } from "./processes.js";

const [toPair = 1000, toPlay = 256] = process.argv.slice(2).map(Number);
const TARGETS = { pairingMs: 2000, pace: 0.7 };
/** Both formats play matches of this many games. */
const GAMES = 10;

const { pairingMs } = simulate(planOf("swiss", toPair), { resultOf: byChance(1, 0.1) });
const slowestMs = Math.max(...pairingMs);
console.log(`${toPair} bots, ${pairingMs.length} rounds: the slowest was paired in ${slowestMs.toFixed(0)} ms`);

// A round-robin has far more games, so it is stopped once it has played as many as the Swiss.
const script = `import { runTournament } from "c4arena";
const [format, url, count, most, out] = process.argv.slice(1);
const stop = new AbortController();
const started = performance.now();
const { games } = await runTournament({
  bots: Array.from({ length: Number(count) }, (_, at) => url + "/" + at),
  format, games: ${GAMES}, moveMs: 10_000, analysisMs: 0, out, signal: stop.signal,
  onProgress: ({ tournament }) => tournament?.games >= Number(most) && stop.abort(),
});
console.log(JSON.stringify({ games, seconds: (performance.now() - started) / 1000 }));`;

const url = await startInstantBots();
async function paceOf(format, most) {
  const run = await timeNode(["--input-type=module", "-e", script, format, url, `${toPlay}`, `${most}`, newFolder()]);
  const { games, seconds } = JSON.parse(run.stdout);
  console.log(`${toPlay} bots, ${format}: ${games} games at ${(games / seconds).toFixed(0)} a second`);
  return { games, perSecond: games / seconds };
}
const swiss = await paceOf("swiss", Infinity);
const pace = swiss.perSecond / (await paceOf("round-robin", swiss.games)).perSecond;

const passed = slowestMs < TARGETS.pairingMs && pace >= TARGETS.pace;
console.log(`The Swiss plays at ${pace.toFixed(2)} of the round-robin's pace: ${passed ? "pass" : "MISS"}`);
process.exitCode = passed ? 0 : 1;
