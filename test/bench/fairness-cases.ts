// What one greedy client does to an arena. `prepare` runs before the honest bot is submitted, and `against` just after.
// Any step, and `check` at the end, throws if the arena let through what it should not have.
import { ok } from "node:assert";
import { setTimeout as sleep } from "node:timers/promises";

const times = (count, make) => Promise.all(Array.from({ length: count }, (_, at) => make(at)));
const SEARCHERS = ["minimax", "mcts", "perfect"];
const SLOWEST = { moveMs: 10_000, bankMs: 60_000 };

/** Stores long games whose every move has the largest comment. */
async function storeLargeGames({ submit, start, call, size }) {
  const [token] = await times(2, (at) =>
    submit(`talker${at}`, "talker", { rules: ["20x13,connect20"], concurrency: 16 }),
  );
  const games = 2 * size(48);
  const { id } = await start(token, { bots: ["talker0", "talker1"], rules: "20x13,connect20", games });
  for (let tries = 0; tries < 60 && (await call("GET", `/tournaments/${id}`)).status === "running"; tries++)
    await sleep(250);
}

export const CASES = {
  "held-seat": {
    async against({ submit, start }) {
      const token = await submit("stranger", "wait/9000", { rules: [] });
      const challenge = { bots: ["stranger", "honest"], games: 2000, ...SLOWEST };
      ok((await start(token, { ...challenge, rules: "64x26,connect64" })).status === 400, "Rules it never entered.");
      await times(2, () => start(token, challenge));
    },
  },
  "unread-pages": {
    prepare: storeLargeGames,
    against: ({ unread, size }) => unread("/api/v1/games?limit=200&bot=talker0", size(200)),
  },
  "free-games": {
    async prepare({ submit, size }) {
      const rules = Array.from({ length: 8 }, (_, at) => `1x1,connect${at + 2},unbounded`);
      await times(size(154), (at) => submit(`free${at}`, "wait/0", { rules }));
    },
  },
  hoarding: {
    async prepare({ submit, start, call }) {
      for (let at = 0; at < 13; at++) {
        const rules = Array.from({ length: 8 }, (_, more) => `${at + 8}x${more + 4}`);
        await call("PATCH", `/bots/idle${at}`, { paused: true }, await submit(`idle${at}`, "wait/0", { rules }));
      }
      for (let at = 0; at < 10; at++) {
        const token = await submit(`fickle${at}`, "wait/0", { rules: [] });
        for (let round = 0; round < 5; round++) {
          const { id } = await start(token, { bots: [`fickle${at}`, "random"], games: 2000 });
          await call("POST", `/tournaments/${id}/cancel`, undefined, token);
        }
      }
    },
    async against({ honest }) {
      const token = await honest.submit("second", "wait/0", { rules: ["5x4"], gamesPerDay: 0 });
      ok((await honest.start(token, { bots: ["second", "random"], games: 2 })).id, "The owners' games are gone.");
    },
  },
  "house-threads": {
    async prepare({ submit, start }) {
      const tokens = await times(2, (at) => submit(`host${at}`, "wait/0", { rules: [], concurrency: 16 }));
      await times(2, () => start(tokens[0], { bots: ["host0", ...SEARCHERS], games: 300, ...SLOWEST }));
      await times(2, () => start(tokens[1], { bots: ["host1", "random", "greedy"], rules: "16x8x16", games: 600 }));
    },
  },
  "slow-crowd": { prepare: ({ submit, size }) => times(size(100), (at) => submit(`slow${at}`, "wait/900")) },
  "guest-games": {
    async against({ submit, start, honest }) {
      await honest.submit("capped", "wait/0", { rules: ["5x4"], gamesPerDay: 400 });
      const token = await submit("stranger", "wait/0", { rules: [], concurrency: 16 });
      await start(token, { bots: ["stranger", "capped"], rules: "5x4", games: 2000 });
      await start(token, { bots: ["stranger", "honest"], games: 2000 });
    },
    async check({ call }) {
      const { tournaments } = await call("GET", "/tournaments");
      const { games } = tournaments.find(({ rules }) => rules === "5x4");
      ok(games <= 200, `A stranger took ${games} of 400 games a day.`);
    },
  },
  "slow-handshake": {
    needsTls: true,
    async prepare({ submit, follow, seen }) {
      await submit("peeker", "tls");
      await follow(
        ({ type, gameId, moves }) => type === "move" && seen.published.set(`${gameId} ${moves.length}`, Date.now()),
      );
    },
    async check({ seen }) {
      for (let tries = 0; tries < 60 && seen.asked.size < 2; tries++) await sleep(250);
      ok(seen.asked.size > 0, "The bot was asked for no move.");
      for (const [position, at] of seen.asked)
        ok(at - (seen.published.get(position) ?? at) < 1000, "A position was published before its clock started.");
    },
  },
  "turning-slow": { prepare: ({ submit, size }) => times(size(100), (at) => submit(`turn${at}`, "turning")) },
  "quick-crowd": {
    async prepare({ submit, start, size }) {
      const tokens = await times(size(150), (at) => submit(`quick${at}`, "wait/0", { concurrency: 16 }));
      await times(size(100), (at) => start(tokens[at], { bots: [`quick${at}`, "greedy"], games: 2000 }));
    },
  },
  "large-ladders": {
    async prepare({ submit, size }) {
      const rules = ["64x26,connect9", "16x8x16,connect6", "40x26,connect8", "12x12x12,connect6"];
      await times(size(30), (at) => submit(`large${at}`, "wait/0", { rules, concurrency: 16 }));
    },
  },
  "unread-streams": {
    prepare: storeLargeGames,
    async against({ unread, size }) {
      await unread("/api/v1/transcripts?format=jsonl", size(45));
      await unread("/api/v1/events", size(300));
    },
  },
  "busy-pages": {
    prepare({ keepAsking, size, seen }) {
      const moves = [{ column: 0, row: 0 }];
      seen.statuses = [
        keepAsking(size(40), "/play/move", { bot: "perfect", rules: "9x7", moves }),
        keepAsking(size(10), "/analysis/verdicts", { rules: "20x20", moves, opening: 0 }),
      ];
    },
    async check({ seen }) {
      const worked = () => seen.statuses.every((statuses) => statuses.has(200));
      for (let tries = 0; tries < 60 && !worked(); tries++) await sleep(250);
      ok(worked(), "The pages did no work.");
    },
  },
  "many-requests": {
    prepare({ keepAsking, size }) {
      keepAsking(size(25), "/api/v1/leaderboard");
      keepAsking(size(25), "/api/v1/tournaments", {});
    },
  },
};
