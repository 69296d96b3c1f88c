import { randomUUID } from "node:crypto";
import { type Arena, type ArenaOptions, openArena } from "../arena/arena.js";
import { addressGuard } from "../players/http/address-guard.js";
import { storageFault } from "../store/errors.js";
import { openStore } from "../store/open-store.js";
import { prepareJobs } from "../store/postgres/jobs.js";
import { beginTerm, depose, endTerm, expectsWorkers, surrenderLeases, tryToLead } from "../store/postgres/leases.js";
import { LEADER_CHANNEL } from "../store/postgres/names.js";
import { keepConnected, type Session } from "../store/postgres/session.js";
import { packageVersion } from "../support/package-path.js";
import { Dispatcher } from "./dispatcher.js";
import { HOLDER, type WorkerSettings } from "./messages.js";

const DEFAULT_LEASE_MS = 15_000;
const TIMEOUT_MS = 20_000;
const TRY_GAP_MS = 200;
const LAST_QUERIES_MS = 3000;

/** The arena while this process leads it, or else why it does not. */
export type LeaderState = Arena | "standby" | "unreachable" | "stopping";

export interface LeaderOptions extends ArenaOptions {
  url: string;
  /** How long a silent worker keeps its games, and a silent leader its lock. */
  leaseMs?: number | undefined;
  signal: AbortSignal;
  onState(state: LeaderState): void;
}

/** Migrates, ends the last leader's term and announces the new one. The session must hold the leader's lock. */
async function takeOver(session: Session, leader: string, options: LeaderOptions): Promise<void> {
  const { url, leaseMs = DEFAULT_LEASE_MS, allowBots = [], analysis = true } = options;
  await (await openStore({ url, role: "owner" })).close();
  await depose(session);
  await surrenderLeases(session, HOLDER);
  await prepareJobs(url, session);
  const settings: WorkerSettings = { version: packageVersion(), leaseMs, allowBots, analysis };
  await session.query(`listen ${LEADER_CHANNEL}`);
  await beginTerm(session, leader, HOLDER, settings);
  // The timeout frees a frozen leader's lock. Commits need not wait for the disk, since a crash ends the term.
  await session.set({ idle_session_timeout: leaseMs, synchronous_commit: "off" });
}

/** Everything in memory is read anew for each term, since another process may have led in between. */
async function holdTerm(session: Session, options: LeaderOptions): Promise<void> {
  const { url, log, onState } = options;
  const leader = randomUUID();
  await takeOver(session, leader, options);
  const failure = new AbortController();
  const onLost = (error: unknown): void => failure.abort(error);
  const signal = AbortSignal.any([options.signal, failure.signal, session.lost]);
  const dispatcher = new Dispatcher({
    url,
    session,
    leader,
    log,
    signal,
    expectsWorkers: await expectsWorkers(session),
  });
  const running = dispatcher.run().catch(onLost);
  try {
    const store = await openStore({ url, role: "guest", lease: leader }, { readers: true, onLost });
    try {
      const arena = await openArena(store, { ...options, cluster: dispatcher });
      if (!signal.aborted) onState(arena);
      await running;
      onState(options.signal.aborted ? "stopping" : "unreachable");
      const impatience = setTimeout(store.close, LAST_QUERIES_MS);
      await arena.stop().finally(() => clearTimeout(impatience));
    } finally {
      await store.close();
    }
  } catch (error) {
    onLost(error);
  }
  await running;
  await dispatcher.stopReserve();
  if (!options.signal.aborted) throw signal.reason;
  await endTerm(session, leader);
}

/** Leads the arena in a shared database whenever no other process does, until the signal aborts. */
export function lead(options: LeaderOptions): Promise<void> {
  const { url, log, signal, onState } = options;
  // Check the address ranges now, so that a standby does not fail on them only when it takes over.
  addressGuard(options.allowBots ?? []);
  return keepConnected(
    url,
    { settings: { application_name: "c4arena serve" }, timeoutMs: TIMEOUT_MS, signal },
    async (session) => {
      for (let tries = 0; !signal.aborted; tries++) {
        if (await tryToLead(session)) return holdTerm(session, options);
        if (tries === 0) onState("standby");
        await session.pause(TRY_GAP_MS);
      }
    },
    (err) => {
      onState("unreachable");
      const fault = storageFault(err);
      log.error(
        { err },
        fault ? `Play is paused. ${fault}` : "The database is out of reach, so play is paused until it is back.",
      );
    },
  );
}
