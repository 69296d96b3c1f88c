import { EventEmitter } from "node:events";
import { Logger, makeWorkerUtils, runTaskList, type WorkerEvents } from "graphile-worker";
import { openPool } from "./connect.js";
import { LEASED_SESSION } from "./names.js";
import type { Session } from "./session.js";

const SCHEMA = "c4arena_jobs";
/** Jobs are announced by notifications. Polling is only for when one is missed. */
const POLL_MS = 500;
const COMPLETE_GAP_MS = 250;
const TIMEOUT_MS = 20_000;

/** graphile-worker would log whole jobs, which hold bots' URLs and secrets. */
const logger = new Logger(() => () => {});

/** Brings graphile-worker's tables up to date, and forgets the tasks of earlier leases. For a new leader. */
export async function prepareJobs(url: string, session: Session): Promise<void> {
  // graphile-worker warns of a pool that has no such listener.
  const pgPool = openPool(url, { size: 1, settings: {} }).on("connect", () => {});
  try {
    const utils = await makeWorkerUtils({ pgPool, schema: SCHEMA, logger });
    await dropJobs(session, []);
    await utils.cleanup({ tasks: ["GC_TASK_IDENTIFIERS"] });
    await utils.release();
  } finally {
    await pgPool.end();
  }
}

/** Each lease has its own graphile-worker task name, so only the worker that the leader chose can take a job. */
export async function addJobs(session: Session, jobs: { lease: string; payload: object }[]): Promise<void> {
  await session.query(
    `select count(*) from unnest($1::text[], $2::text[]) job (task, payload),
     ${SCHEMA}.add_job(job.task, job.payload::json, max_attempts => 1)`,
    jobs.map(({ lease }) => lease),
    jobs.map(({ payload }) => JSON.stringify(payload)),
  );
}

/** Deletes the jobs of all but these leases. graphile-worker itself would keep a dead worker's for four hours. */
export async function dropJobs(session: Session, keptLeases: string[]): Promise<void> {
  const orphans = `from ${SCHEMA}.jobs where task_identifier <> all($1)`;
  await session.query(`select ${SCHEMA}.force_unlock_workers(array(select locked_by ${orphans}))`, keptLeases);
  await session.query(`select count(*) from ${SCHEMA}.complete_jobs(array(select id ${orphans}))`, keptLeases);
}

export interface JobTaker<Payload> {
  onJob(payload: Payload): void;
  /** A job may have been lost. */
  onError(error: unknown): void;
}

/** Takes a lease's jobs, in order, until the returned function is called. */
export function takeJobs<Payload>(url: string, lease: string, given: JobTaker<Payload>): () => void {
  // graphile-worker never frees the options of a run, so this reference is cleared to let the taker be collected.
  let taker: JobTaker<Payload> | undefined = given;
  const onError = (error: unknown): void => taker?.onError(error);
  // A crash of the server ends every lease, so a job need not outlast one.
  const settings = { application_name: LEASED_SESSION + lease, synchronous_commit: "off" };
  const pool = openPool(url, { size: 2, settings, timeoutMs: TIMEOUT_MS, onError });
  // Without a delay, a completion that fails is an unhandled rejection.
  const worker = { concurrentJobs: 1, pollInterval: POLL_MS, completeJobBatchDelay: COMPLETE_GAP_MS };
  const events: WorkerEvents = new EventEmitter();
  events.on("worker:getJob:error", ({ error }) => onError(error));
  const options = { schema: SCHEMA, logger, events, noHandleSignals: true, preset: { worker } };
  const taking = runTaskList(options, { [lease]: (payload) => taker?.onJob(payload as Payload) }, pool);
  taking.promise
    .then(() => onError(new Error("graphile-worker has stopped.")), onError)
    .then(() => {
      taker = undefined;
      return pool.end();
    })
    .catch(() => {});
  return () => void Promise.resolve(taking.gracefulShutdown()).catch(() => {});
}
