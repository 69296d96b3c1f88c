// The SQLite driver aborts the whole process if its thread is stopped in the middle of a statement, as `process.exit()`
// and an uncaught error would do. So an exit waits for the call under way, and no other call begins.

const [IDLE, BUSY, CLOSED] = [0, 1, 2];
const LONGEST_WAIT_MS = 10_000;

/** One word of memory that a thread shares with its parent. */
export type ExitGate = Int32Array;

const gates = new Set<ExitGate>();

function closeGates(): void {
  for (const gate of gates)
    if (Atomics.compareExchange(gate, 0, IDLE, CLOSED) === BUSY) Atomics.wait(gate, 0, BUSY, LONGEST_WAIT_MS);
}

/** For the parent, before it starts the thread. */
export function addGate(): ExitGate {
  const gate = new Int32Array(new SharedArrayBuffer(4));
  if (gates.size === 0) process.on("exit", closeGates);
  gates.add(gate);
  return gate;
}

/** For the parent, once the thread has ended. */
export function removeGate(gate: ExitGate): void {
  gates.delete(gate);
  if (gates.size === 0) process.off("exit", closeGates);
}

/** For the thread. If the parent is exiting, it sleeps until it is stopped. */
export async function throughGate<Result>(gate: ExitGate, call: () => Promise<Result>): Promise<Result> {
  if (Atomics.compareExchange(gate, 0, IDLE, BUSY) === CLOSED) Atomics.wait(gate, 0, CLOSED);
  try {
    return await call();
  } finally {
    Atomics.store(gate, 0, IDLE);
    Atomics.notify(gate, 0);
  }
}
