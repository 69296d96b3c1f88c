import { Piscina } from "piscina";
import { InputError } from "../support/errors.js";
import { packagePath } from "../support/package-path.js";
import { THREAD_OPTIONS } from "../support/thread-options.js";
import { addGate, type ExitGate, removeGate } from "./exit-gate.js";
import type { Bound, LANES, Lane, Store } from "./queries.js";
import type { StoreAnswer, StoreCall, StoreThreadData } from "./store-thread.js";

const IDLE_MS = 60_000;
/** Downloads make much garbage, so the report thread gets a larger heap. It is freed when that thread has been idle. */
const REPORT_HEAP = { ...THREAD_OPTIONS.resourceLimits, maxYoungGenerationSizeMb: 24 };

type Thread = Piscina<StoreCall, StoreAnswer>;

function startThread(place: StoreThreadData, gate: ExitGate, lasting: boolean): Thread {
  const thread = new Piscina({
    filename: packagePath("dist/src/store/store-thread.js"),
    workerData: { place, gate },
    minThreads: lasting ? 1 : 0,
    maxThreads: 1,
    idleTimeout: IDLE_MS,
    atomics: "disabled",
    ...THREAD_OPTIONS,
    ...(!lasting && { resourceLimits: REPORT_HEAP }),
  });
  // If the thread dies during a call, that call fails. If it dies between calls, the next call starts another.
  return thread.on("error", () => {});
}

export interface StoreOptions {
  readers?: boolean;
  /** PostgreSQL is out of reach, or the lease has ended. This is called before the query fails. */
  onLost?(error: Error): void;
}

/**
 * Opens a database on other threads, so that no query or commit can delay a clock. With `readers`,
 * each kind of read gets a thread of its own; without, one thread does everything.
 */
export async function openStore(place: StoreThreadData, { readers, onLost }: StoreOptions = {}): Promise<Store> {
  let closed = false;
  async function call(thread: Thread, task: StoreCall): Promise<unknown> {
    if (closed) throw new Error("The store is closed.");
    const answer = await thread.run(task);
    if ("value" in answer) {
      // An answer stays reachable until the next full collection, and would keep every large value alive with it.
      const { value } = answer;
      answer.value = undefined;
      return value;
    }
    if (answer.error.name === "InputError") throw new InputError(answer.error.message);
    const error = Object.assign(new Error(answer.error.message), answer.error);
    if (answer.isLost) onLost?.(error);
    throw error;
  }

  const gates: ExitGate[] = [];
  function start(where: StoreThreadData, lasting: boolean): Thread {
    const gate = addGate();
    gates.push(gate);
    return startThread(where, gate, lasting);
  }

  const writer = start(place, true);
  try {
    await call(writer, "open");
  } catch (error) {
    await writer.destroy();
    gates.forEach(removeGate);
    throw error;
  }
  const reader = (lasting: boolean) => (readers ? start({ ...place, role: "guest" }, lasting) : writer);
  const threads = { write: writer, read: reader(true), report: reader(false) };
  // The first leaderboard needs the report thread, so it starts now. That query will report any failure.
  if (readers) call(threads.report, "open").catch(() => {});
  const bind = <Queries>(lane: Lane, path?: string): Bound<Queries> =>
    new Proxy({} as Bound<Queries>, {
      get:
        (_, name: string) =>
        (...args: unknown[]) =>
          call(threads[lane], { lane, path, name, args }),
    });
  return {
    write: bind<typeof LANES.write>("write"),
    read: bind<typeof LANES.read>("read"),
    report: bind<typeof LANES.report>("report"),
    bind,
    // The writer goes last: the last connection to close folds the write-ahead log into the database.
    async close() {
      // PostgreSQL is not sent a close, which could wait for ever behind a query to a server that has gone.
      closed = "url" in place;
      for (const thread of [...new Set(Object.values(threads))].reverse()) {
        if (!closed && thread.threads.length > 0) await call(thread, "close");
        await thread.destroy();
      }
      gates.forEach(removeGate);
    },
  };
}
