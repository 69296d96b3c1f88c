import { setTimeout as sleep } from "node:timers/promises";
import type { Logger } from "pino";
import type { Channels } from "../players/socket/channel.js";
import { MAX_IN_PLAY } from "../scheduler/batch.js";
import { storageFault } from "../store/errors.js";
import { findTerm, surrenderLeases } from "../store/postgres/leases.js";
import { WORKER_CHANNEL, WORKER_SESSION } from "../store/postgres/names.js";
import { keepConnected, type Session } from "../store/postgres/session.js";
import { packageVersion } from "../support/package-path.js";
import { HeldLease } from "./held-lease.js";
import { HOLDER, type WorkerSettings } from "./messages.js";

const TIMEOUT_MS = 20_000;
const LOOK_GAP_MS = 1000;
/** The least time between leases, so that a lasting fault, such as a full disk, does not replay games without pause. */
const SHORTEST_LEASE_MS = 2000;

export interface WorkerOptions {
  url: string;
  /** How many games it plays at once. */
  concurrency?: number | undefined;
  log: Logger;
  signal: AbortSignal;
  /** Called each time that the worker gets a lease. */
  onJoined?(): void;
  /** Whether this is the worker that the leader runs itself. */
  isReserve?: boolean;
  /** The leader's own worker plays the bots that are connected to it. */
  channels?: Channels;
}

async function workUnderLeases(session: Session, options: WorkerOptions): Promise<void> {
  const { url, concurrency = MAX_IN_PLAY, log, signal, onJoined = () => {}, isReserve, channels } = options;
  let told: string | undefined;
  await session.query(`listen ${WORKER_CHANNEL}`);
  while (!signal.aborted) {
    const term = await findTerm<WorkerSettings>(session);
    // Give up any lease left from an earlier connection, since a new leader would wait for it to lapse.
    if (term) await surrenderLeases(session, HOLDER);
    if (term?.settings.version !== packageVersion()) {
      const why = term
        ? `The arena runs c4arena ${term.settings.version} and this worker ${packageVersion()}. It waits until they match.`
        : "Waiting for c4arena serve to start on this database.";
      if (why !== told && !isReserve) log.info(why);
      told = why;
      await session.pause(LOOK_GAP_MS);
      continue;
    }
    told = undefined;
    const earliestEnd = performance.now() + SHORTEST_LEASE_MS;
    const cause = await new HeldLease({ url, session, ...term, concurrency, log, signal, onJoined, channels }).work();
    if (!signal.aborted)
      log.warn(`Games in play go back to the arena, and nobody forfeits. ${(cause as Error).message}`);
    await surrenderLeases(session, HOLDER);
    await sleep(Math.max(0, earliestEnd - performance.now()), undefined, { signal }).catch(() => {});
  }
}

/** Plays and analyses a shared arena's games until the signal aborts. It outlasts the database and the leader. */
export function work(options: WorkerOptions): Promise<void> {
  const { url, log, signal, isReserve } = options;
  const settings = { application_name: isReserve ? "c4arena" : WORKER_SESSION };
  return keepConnected(
    url,
    { settings, timeoutMs: TIMEOUT_MS, signal },
    (session) => workUnderLeases(session, options),
    (err) => log.warn({ err }, storageFault(err) ?? "The database is out of reach. Trying again until it is back."),
  );
}
