import type { Wake } from "../referee/wake.js";
import type { Entrant, Terms } from "./batch.js";
import type { Competition } from "./competition.js";
import type { Scheduler } from "./scheduler.js";
import { RANK } from "./seats.js";

let visitors = 0;

/** Wakes a bot that is in no competition yet. It waits for a seat, since its URL may be in play under another name. */
export async function practise(
  scheduler: Scheduler,
  bot: Pick<Entrant, "name" | "url" | "secret" | "concurrency" | "trusted">,
  terms: Omit<Terms, "competition">,
  signal: AbortSignal,
): Promise<Wake> {
  signal.throwIfAborted();
  const visitor: Entrant = { ...bot, id: -++visitors, botId: 0 };
  const gone = new AbortController();
  return new Promise<Wake>((resolve, reject) => {
    const leave = (): void => {
      scheduler.remove(visit);
      gone.abort();
    };
    const visit: Competition = {
      terms: { ...terms, competition: 0 },
      signal,
      onlyPractises: true,
      rankAt: () => RANK.own,
      next(availability) {
        availability.claim(visitor);
        availability.ensureAwake(visitor);
        return undefined;
      },
      wants: () => false,
      returned: () => {},
      woke(_, wake) {
        leave();
        resolve(wake);
      },
      failed(error) {
        leave();
        reject(error);
      },
    };
    signal.addEventListener("abort", () => visit.failed(signal.reason), { signal: gone.signal });
    scheduler.add(visit);
  });
}
