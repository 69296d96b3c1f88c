import { spawn } from "node:child_process";
import { once } from "node:events";

const SECONDS = 4;

/** The bot calls a second of Battlesnake's command-line referee, which plays one game a process, at its best parallelism. */
export async function battlesnakeAtBest(program, url) {
  const calls = async () => (await fetch(`${url}/calls`)).json();
  const snakes = ["a", "b"].flatMap((name) => ["--name", name, "--url", `${url}/snake`]);
  const rates = [];
  for (const processes of [1, 2, 4, 8, 16]) {
    const [before, startedAt] = [await calls(), performance.now()];
    let games = 0;
    const lane = async () => {
      for (; performance.now() - startedAt < 1000 * SECONDS; games++) {
        const [code] = await once(
          spawn(program, ["play", "--foodSpawnChance", "0", ...snakes], { stdio: "ignore" }),
          "exit",
        );
        if (code !== 0) throw new Error(`${program} failed.`);
      }
    };
    await Promise.all(Array.from({ length: processes }, lane));
    const made = (await calls()) - before;
    rates.push({ processes, callsPerGame: made / games, rate: made / ((performance.now() - startedAt) / 1000) });
  }
  return rates.reduce((best, run) => (run.rate > best.rate ? run : best));
}
