// The whole tournament command beside a bare dispatch() loop that sends the same requests to the same bots.
// Arguments: [GAMES] [ROUNDS] [the path of Battlesnake's command-line referee, built elsewhere]
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { readGames } from "../../src/notation/index.js";
import { bareLoop, requestsOf } from "./bare-loop.js";
import { battlesnakeAtBest } from "./battlesnake.js";
import { median, newFolder, startInstantBots, timeCommand, whole } from "./processes.js";

const [games = "10000", rounds = "3", peer] = process.argv.slice(2);
const url = await startInstantBots();

async function tournament(count, concurrency) {
  const out = newFolder();
  const options = [
    "--games",
    count,
    "--concurrency",
    String(concurrency),
    "--analysis-time",
    "0",
    "--out",
    out,
    "--json",
  ];
  const run = await timeCommand(["tournament", `a=${url}/a`, `b=${url}/b`, ...options]);
  const records = readGames(readFileSync(join(out, "games.c4n"), "utf8"));
  if (records.length !== Number(count) || JSON.parse(run.stdout).forfeits.length > 0)
    throw new Error("Games went wrong.");
  return {
    ...run,
    bodies: requestsOf(records),
    moves: records.reduce((sum, game) => sum + game.moves.length - game.opening, 0),
  };
}

// The bots and the loop are warmed up. The command starts cold each time, as it does for a user.
await bareLoop(url, (await tournament("500", 4)).bodies, 30_000, 16);

for (const concurrency of [16, 1]) {
  const runs = [];
  for (let round = 0; round < Number(rounds); round++) {
    const { seconds, peakMb, moves, bodies } = await tournament(games, concurrency);
    runs.push({ ours: moves / seconds, loop: await bareLoop(url, bodies, moves, concurrency), peakMb });
  }
  const ratios = runs.map(({ ours, loop }) => ours / loop);
  console.log(
    `concurrency ${concurrency}: tournament ${whole(median(runs.map((run) => run.ours)))} moves/s,`,
    `bare loop ${whole(median(runs.map((run) => run.loop)))}, ratio ${median(ratios).toFixed(2)}`,
    `(${ratios.map((ratio) => ratio.toFixed(2)).join(" ")}), peak ${whole(Math.max(...runs.map((run) => run.peakMb)))} MB`,
  );
  if (peer && concurrency === 16) {
    const { rate, processes, callsPerGame } = await battlesnakeAtBest(peer, url);
    const lead = median(runs.map((run) => run.ours)) / rate;
    console.log(
      `Battlesnake: ${whole(rate)} calls/s in ${processes} processes, ${whole(callsPerGame)} a game; we make ${lead.toFixed(2)} times that`,
    );
  }
}
