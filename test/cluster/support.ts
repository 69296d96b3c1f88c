import { setTimeout as sleep } from "node:timers/promises";
import { expect } from "vitest";
import { readGames } from "../../src/notation/index.js";
import { eventually, startArena, textOf } from "../support/arena.js";
import { anyLegal, startBot } from "../support/bots.js";
import { startCli, USUAL_PRIORITY } from "../support/cli.js";
import { SeatWatch } from "./seat-watch.js";

/** Short games, whose openings and analysis cost next to nothing. */
export const SMALL = { rules: "5x4", openings: "random" };

export const startShared = (database, { args = [], ...options } = {}) =>
  startArena({ ...options, args: ["--database", database, "--lease", "4s", ...args] });

export async function startWorker(database, ...args) {
  const worker = startCli(["worker", ...args], {
    env: { C4ARENA_DATABASE: database, ...USUAL_PRIORITY },
  });
  await worker.waitFor(/has joined/);
  return worker;
}

export async function metric({ url }, name) {
  const text = await (await fetch(`${url}/metrics`)).text();
  return Number(new RegExp(`^c4arena_${name} (\\d+)`, "m").exec(text)?.[1]);
}

export const untilWorkers = (arena, count) =>
  eventually(async () => expect(await metric(arena, "workers")).toBe(count));

/** Two bots that think a little and watch their seats, in a tournament that is under way. */
export async function busyTournament(arena, { games, concurrency = 4, thinkMs = 3 }) {
  const bots = [];
  let isThawed = false;
  for (const name of ["alpha", "beta"]) {
    const watch = new SeatWatch();
    const bot = await startBot((request) => {
      // A thawed process's late request would make its game seem to have been in play all along.
      if (!isThawed) watch.see(request);
      return sleep(thinkMs, anyLegal(request));
    });
    await arena.admin.submit({ name, url: `${bot.url}/private-path`, concurrency, rules: [SMALL.rules] });
    bots.push({ ...bot, watch });
  }
  const { id } = await arena.admin.startTournament({ bots: ["alpha", "beta"], games, ...SMALL });
  const untilMore = async ({ anyone }) => {
    const before = (await eventually(() => anyone.tournament(id))).games;
    // A short tournament may be over by the time of the first answer.
    const wanted = Math.min(before + 1, games);
    await eventually(async () => expect((await anyone.tournament(id)).games).toBeGreaterThanOrEqual(wanted));
  };
  await untilMore(arena);

  async function expectWhole({ anyone }) {
    await eventually(async () => expect((await anyone.tournament(id)).status).not.toBe("running"));
    const standings = [0, 1].map(() => ({ games, forfeits: 0 }));
    expect(await anyone.tournament(id)).toMatchObject({ status: "finished", games, unplayed: 0, standings });
    const stored = readGames(await textOf(anyone.transcripts()));
    expect(new Set(stored.map(({ red, pair }) => `${red} ${pair}`)).size).toBe(games);
    expect(stored).toHaveLength(games);
    for (const { watch } of bots) expect(watch.mostAtOnce).toBeLessThanOrEqual(concurrency);
  }
  /** Thaws a process that has lost its lease. It may only finish writing the one request that it was frozen in. */
  async function expectQuietThaw({ child }, untilAwake) {
    const requests = () => bots[0].seen.requests.length + bots[1].seen.requests.length;
    const before = requests();
    isThawed = true;
    child.kill("SIGCONT");
    await untilAwake();
    expect(requests() - before).toBeLessThanOrEqual(1);
  }
  return { id, bots, untilMore, expectWhole, expectQuietThaw };
}
