import { onTestFinished, vi } from "vitest";
import { evidenceOf, Fault } from "../../src/referee/faults.js";
import { forfeit } from "../../src/referee/player.js";
import { Runner } from "../../src/scheduler/runner.js";
import { Scheduler } from "../../src/scheduler/scheduler.js";

/** On this board Red wins with the third stone, so a game takes three replies. */
export const RULES = "2x2,connect2";
export const terms = (competition = 1) => ({
  competition,
  rules: RULES,
  clock: { moveMs: 1000, bankMs: 0 },
  wakeTime: { wakeMs: 0, retryMs: 0 },
});

export function useFakeClock() {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "setImmediate", "performance", "Date"] });
  vi.setSystemTime("2027-01-01T12:00:00Z");
  onTestFinished(() => void vi.useRealTimers());
}

export const pass = (ms) => vi.advanceTimersByTimeAsync(ms);

/** A real scheduler and referee, on a fake clock, whose bots take `replyMs` for each reply, or their own in games. */
export function fakeArena({ replyMs = 10 } = {}) {
  useFakeClock();
  const hosts = new Map();
  const games = [];
  const disk = { isBackedUp: false };
  const hostOf = (url) => {
    if (!hosts.has(url)) hosts.set(url, { practices: 0, open: 0, mostOpen: 0, isDown: false, throws: false });
    return hosts.get(url);
  };
  const playerOf = ({ url, replyMs: ownMs = replyMs }) => ({
    async move({ practice, position }) {
      const host = hostOf(url);
      if (practice) host.practices++;
      host.mostOpen = Math.max(host.mostOpen, ++host.open);
      await new Promise((resolve) => setTimeout(resolve, practice ? (host.wakeMs ?? replyMs) : ownMs));
      host.open--;
      if (host.throws) throw new Error("The referee is out of sockets.");
      if (host.isDown)
        return forfeit(evidenceOf(new Fault("unreachable", "refused", "Refused.", ""), { request: "", elapsedMs: 0 }));
      return { choice: position.legalCells()[0], offerDraw: false, notifyEnd: false, elapsedMs: ownMs };
    },
  });
  const scheduler = new Scheduler(new Runner({ playerOf, onGame: (game) => games.push(game) }), () => disk.isBackedUp);
  let ids = 0;
  const bot = (name, details = {}) => {
    const entrant = { id: ++ids, botId: ids, name, url: name, secret: null, concurrency: 1, trusted: true, ...details };
    hostOf(entrant.url);
    return entrant;
  };
  /** Lets time pass as an arena does, with a look for new games every half second. */
  async function run(ms) {
    for (let left = ms; left > 0; left -= 500) {
      scheduler.poke();
      await pass(Math.min(left, 500));
    }
  }
  return { scheduler, games, disk, bot, run, host: ({ url }) => hostOf(url) };
}

/** A competition that plays single games between two bots, `count` times. */
export function match(id, bots, count = Infinity, signal = new AbortController().signal) {
  const seen = { left: count, played: 0, wakes: [], failures: [] };
  return {
    seen,
    terms: terms(id),
    signal,
    next(availability) {
      if (seen.left <= 0 || !bots.every((bot) => availability.isFree(bot))) return undefined;
      if (bots.map((bot) => availability.ensureAwake(bot)).includes(false)) return undefined;
      return { terms: terms(id), bots, games: [{ pair: seen.left--, red: 0, opening: [] }] };
    },
    awaited: () => (seen.left > 0 ? bots : []),
    wants: () => true,
    returned(_, report) {
      seen.played += report?.played ?? 0;
    },
    woke(bot, { evidence }, afterForfeit) {
      seen.wakes.push({ name: bot.name, isDown: Boolean(evidence), afterForfeit });
      if (evidence) seen.left = 0;
    },
    failed(error) {
      seen.failures.push(error.message);
      seen.left = 0;
    },
  };
}
