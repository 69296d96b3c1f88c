import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import type { Fault } from "../../referee/faults.js";
import { programFault } from "./faults.js";
import { MAX_PROCESSES, MIB } from "./limits.js";
import { type Sandbox, spawnSandboxed } from "./sandbox.js";

export interface Launch {
  words: string[];
  cwd?: string | undefined;
  sandbox?: Sandbox | undefined;
  memoryBytes?: number | undefined;
}

const MEASURE_MS = 100;
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
const HAS_GROUPS = process.platform !== "win32";

const live = new Set<ProcessGroup>();
/** The group of each process on this machine, so that only new processes need to be read. */
let groupOf = new Map<string, number>();
let measuring: NodeJS.Timeout | undefined;

function procFile(pid: string, name: string): string {
  try {
    return readFileSync(`/proc/${pid}/${name}`, "latin1");
  } catch {
    return "";
  }
}

function measure(): void {
  const limited = [...live].filter(({ launch }) => launch.memoryBytes);
  if (limited.length === 0) return;
  const pids = readdirSync("/proc").filter((name) => /^\d/.test(name));
  const readGroup = (pid: string): number => Number(procFile(pid, "stat").split(") ").at(-1)?.split(" ")[2]);
  groupOf = new Map(pids.map((pid) => [pid, groupOf.get(pid) ?? readGroup(pid)]));
  for (const group of limited) group.enforceLimits(pids.filter((pid) => groupOf.get(pid) === group.child.pid));
}

function killAll(): void {
  for (const group of live) group.kill();
}

/** Programs do not get the terminal's signals, so a signal that is about to end this process must end them first. */
function onSignal(signal: NodeJS.Signals): void {
  if (process.listenerCount(signal) > 1) return;
  killAll();
  process.kill(process.pid, signal);
}

function track(group: ProcessGroup): void {
  if (live.add(group).size > 1) return;
  process.on("exit", killAll);
  for (const signal of SIGNALS) process.prependListener(signal, onSignal);
  if (process.platform === "linux") measuring = setInterval(measure, MEASURE_MS).unref();
}

function untrack(group: ProcessGroup): void {
  if (!live.delete(group) || live.size > 0) return;
  process.off("exit", killAll);
  for (const signal of SIGNALS) process.off(signal, onSignal);
  clearInterval(measuring);
}

function start({ words, cwd, sandbox, memoryBytes = 0 }: Launch): ChildProcessWithoutNullStreams {
  if (sandbox) return spawnSandboxed(words, sandbox, memoryBytes) as ChildProcessWithoutNullStreams;
  const inherited = Object.entries(process.env).filter(([name]) => !/^C4ARENA_/i.test(name));
  const env = { ...Object.fromEntries(inherited), C4ARENA_STDIO: "1" };
  return spawn(words[0], words.slice(1), { cwd, env, detached: HAS_GROUPS, windowsHide: true });
}

/** A process with all its children. They are paused, measured and killed together. */
export class ProcessGroup {
  readonly child: ChildProcessWithoutNullStreams;
  /** Resolves with the reason when the process has ended, and its output has been read. */
  readonly ended: Promise<Fault>;
  private fault: Fault | undefined;
  private isPaused = false;
  private hasRun = true;

  constructor(readonly launch: Launch) {
    const child = start(launch);
    this.child = child;
    track(this);
    this.ended = new Promise((resolve) => {
      child.on("error", ({ code }: NodeJS.ErrnoException) => {
        untrack(this);
        const why = code === "ENOENT" ? "it was not found" : code;
        resolve(programFault("cannot-start", `Cannot start ${launch.words[0]}: ${why}.`));
      });
      child.on("exit", () => {
        this.kill();
        // A child that left the group could hold the pipes open for ever.
        setTimeout(() => [child.stdout, child.stderr].map((pipe) => pipe.destroy()), 200).unref();
      });
      child.on("close", (status, signal) =>
        resolve(this.fault ?? programFault("exited", `The program ended with ${signal ?? `status ${status}`}.`)),
      );
    });
    child.stdin.on("error", () => {});
  }

  get isAlive(): boolean {
    return live.has(this);
  }

  /** Only sandboxed programs are paused, since only they are sure to end if the referee is killed. */
  setPaused(isPaused: boolean): void {
    if (!this.launch.sandbox || isPaused === this.isPaused) return;
    this.isPaused = isPaused;
    this.hasRun = true;
    this.signal(isPaused ? "SIGSTOP" : "SIGCONT");
  }

  kill(): void {
    this.signal("SIGKILL");
    untrack(this);
  }

  enforceLimits(pids: string[]): void {
    if (!this.hasRun) return;
    this.hasRun = !this.isPaused;
    const { memoryBytes = Infinity } = this.launch;
    const sizes = pids.flatMap((pid) => [...procFile(pid, "status").matchAll(/^Rss(?:Anon|Shmem):\s*(\d+)/gm)]);
    if (pids.length > MAX_PROCESSES)
      this.fault = programFault("too-many-processes", `The program had over ${MAX_PROCESSES} processes.`);
    else if (sizes.reduce((sum, [, kib]) => sum + 1024 * Number(kib), 0) > memoryBytes)
      this.fault = programFault(
        "out-of-memory",
        `The program used over ${Math.round(memoryBytes / MIB)} MiB of memory.`,
      );
    if (this.fault) this.kill();
  }

  private signal(name: NodeJS.Signals): void {
    const { pid } = this.child;
    if (!pid || !this.isAlive) return;
    try {
      if (HAS_GROUPS) process.kill(-pid, name);
      else spawn("taskkill", ["/pid", String(pid), "/t", "/f"], { stdio: "ignore" }).on("error", () => {});
    } catch {
      // Every process of the group has already ended.
    }
  }
}
