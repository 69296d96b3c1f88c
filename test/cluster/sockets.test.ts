import { setTimeout as sleep } from "node:timers/promises";
import { expect } from "vitest";
import { eventually } from "../support/arena.js";
import { anyLegal, startBot } from "../support/bots.js";
import { postgresTest, usePostgres } from "../support/postgres.js";
import { dialIn, untilStatus } from "../support/socket-bots.js";
import { SeatWatch } from "./seat-watch.js";
import { SMALL, startShared, startWorker, untilWorkers } from "./support.js";

const postgres = usePostgres();

postgresTest(
  "beside a worker, a connected bot plays within its concurrency, through its absence and a restart",
  async () => {
    const database = await postgres.newDatabase();
    const arena = await startShared(database);
    await startWorker(database);
    await untilWorkers(arena, 1);
    const watch = new SeatWatch();
    const play = (request) => {
      watch.see(request);
      return sleep(3, anyLegal(request));
    };
    const mine = await arena.anyone.submit({ name: "mine", concurrency: 3 });
    await arena.admin.submit({ name: "far", url: (await startBot()).url, concurrency: 8 });
    const first = await dialIn(arena, mine, play);
    await untilStatus(arena, "mine", "online");

    const { id } = await arena.admin.startTournament({ bots: ["mine", "far", "random"], games: 40, ...SMALL });
    await eventually(() => expect(first.frames.length).toBeGreaterThan(30));
    first.socket.send('{"leave":true}');
    expect(await first.closed).toBe(1000);
    const second = await dialIn(arena, mine, play);
    await eventually(() => expect(second.frames.length).toBeGreaterThan(30));
    arena.child.kill("SIGTERM");
    expect([await second.closed, (await arena.done).code]).toEqual([1001, 0]);

    const restarted = await startShared(database);
    await dialIn(restarted, mine, play);
    expect(await restarted.admin.waitForTournament(id)).toMatchObject({
      status: "finished",
      games: 120,
      standings: Array(3).fill({ forfeits: 0 }),
    });
    expect(watch.mostAtOnce).toBe(3);
  },
);
