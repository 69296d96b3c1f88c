import { workerData } from "piscina";
import { type JobKind, type Jobs, type JobTypes, runJobs } from "./jobs.js";
import { useTable } from "./table.js";

export interface SolverThreadData {
  table: SharedArrayBuffer;
  background: boolean;
}

/** Jobs for one thread. In a race other threads have the same, and the first to finish writes its `id` in `finisher`. */
export interface Task<Kind extends JobKind> extends Jobs<Kind> {
  race?: { finisher: Int32Array; id: number };
}

const TURN_MS = 0.5;
const NAP_MS = 0.001;

const { table, background } = workerData as SolverThreadData;
useTable(table);

const neverSignalled = new Int32Array(new SharedArrayBuffer(4));
let turnEndsAt = 0;

/**
 * However low its priority, a running thread keeps its core for some milliseconds, and a request would wait that long
 * at each thread that it passes. The shortest nap hands the core to whoever is waiting.
 */
function makeWay(): false {
  if (performance.now() > turnEndsAt) {
    Atomics.wait(neverSignalled, 0, 0, NAP_MS);
    turnEndsAt = performance.now() + TURN_MS;
  }
  return false;
}

export default function runTask<Kind extends JobKind>({ race, ...jobs }: Task<Kind>): JobTypes[Kind]["output"][] {
  const shouldStop = race ? (): boolean => Atomics.load(race.finisher, 0) !== 0 : background ? makeWay : undefined;
  const outputs = runJobs({ ...jobs, options: { ...jobs.options, shouldStop } });
  if (race) Atomics.compareExchange(race.finisher, 0, 0, race.id);
  return outputs;
}
