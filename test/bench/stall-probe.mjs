// Loaded into a command by `stalls.bench.ts`. From the moment that the command listens or calls a bot, it notes the
// longest gap between two turns of a timer: on the wall clock, and less the time that the thread was ready to run but
// had no core (Linux only).
import { subscribe } from "node:diagnostics_channel";
import { readFileSync, writeFileSync } from "node:fs";
import { isMainThread } from "node:worker_threads";

const waitedMs = () => Number(readFileSync("/proc/thread-self/schedstat", "utf8").split(" ")[1]) / 1e6;

/** The two clocks are read again if the thread lost its core between the readings. */
function now() {
  const [before, wallMs, after] = [waitedMs(), performance.now(), waitedMs()];
  return before === after ? { wallMs, blockedMs: wallMs - after } : now();
}

const longest = { wallMs: 0, blockedMs: 0 };
let last;

function start() {
  if (last) return;
  last = now();
  setInterval(() => {
    const next = now();
    for (const key of ["wallMs", "blockedMs"]) longest[key] = Math.max(longest[key], next[key] - last[key]);
    last = next;
  }, 1).unref();
}

if (isMainThread) {
  for (const channel of ["tracing:net.server.listen:asyncEnd", "net.client.socket"]) subscribe(channel, start);
  process.on("SIGUSR2", () => writeFileSync(process.env.STALLS_FILE, JSON.stringify(longest)));
}
