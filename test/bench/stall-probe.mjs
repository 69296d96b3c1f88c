// Loaded into a command by `stalls.bench.ts`. From the moment that the command listens or calls a bot, it notes the
// longest gap between two turns of a timer: on the wall clock, and in the thread's own CPU time (Linux only).
import { subscribe } from "node:diagnostics_channel";
import { readFileSync, writeFileSync } from "node:fs";
import { isMainThread } from "node:worker_threads";

const now = () => ({
  wallMs: performance.now(),
  cpuMs: Number(readFileSync("/proc/thread-self/schedstat", "utf8").split(" ")[0]) / 1e6,
});
const longest = { wallMs: 0, cpuMs: 0 };
let last;

function start() {
  if (last) return;
  last = now();
  setInterval(() => {
    const next = now();
    for (const key of ["wallMs", "cpuMs"]) longest[key] = Math.max(longest[key], next[key] - last[key]);
    last = next;
  }, 1).unref();
}

if (isMainThread) {
  for (const channel of ["tracing:net.server.listen:asyncEnd", "net.client.socket"]) subscribe(channel, start);
  process.on("SIGUSR2", () => writeFileSync(process.env.STALLS_FILE, JSON.stringify(longest)));
}
