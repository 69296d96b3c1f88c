import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { packagePath } from "../../support/package-path.js";
import { ARENA_THREAD_LIMITS } from "../../support/thread-options.js";
import { limitHeapGrowth } from "../heap.js";
import { interruption } from "../interrupt.js";
import { logDestination } from "../log.js";
import type { ArenaThreadData, Output, ServeFlags } from "./arena-thread.js";

/**
 * Serves an arena until Ctrl-C or SIGTERM. The arena gets a thread of its own, since only there can its heap be
 * sized. This one keeps the signals and the terminal, so a log that nobody reads holds up no game either.
 */
export async function runArena(flags: ServeFlags, port: number): Promise<void> {
  const signal = interruption();
  limitHeapGrowth();
  const workerData: ArenaThreadData = { flags, port, offersSignIn: process.stdout.isTTY };
  const arena = new Worker(packagePath("dist/src/cli/serve/arena-thread.js"), {
    workerData,
    resourceLimits: ARENA_THREAD_LIMITS,
  });
  const log = logDestination();
  arena.on("message", async ({ to, line }: Output) => ({ stdout: process.stdout, log: await log })[to].write(line));
  signal.addEventListener("abort", () => arena.postMessage("stop"));
  await once(arena, "exit");
}
