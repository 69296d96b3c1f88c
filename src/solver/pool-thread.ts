import { workerData } from "piscina";
import { useTable } from "./classic/table.js";
import { type JobKind, type Jobs, type JobTypes, runJobs } from "./jobs.js";

export interface SolverThreadData {
  table: SharedArrayBuffer;
  background: boolean;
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

export default <Kind extends JobKind>(jobs: Jobs<Kind>): JobTypes[Kind]["output"][] =>
  runJobs(background ? { ...jobs, options: { ...jobs.options, shouldStop: makeWay } } : jobs);
