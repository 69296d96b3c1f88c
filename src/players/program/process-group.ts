import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { readdirSync } from "node:fs";
import { constants } from "node:os";
import type { Fault } from "../../referee/faults.js";
import { programFault } from "./faults.js";
import { MAX_PROCESSES, MIB } from "./limits.js";
import { isAtWork, isLauncher, onlyListens, procFile, statOf, ticksOf } from "./proc.js";
import { type Sandbox, spawnSandboxed } from "./sandbox.js";

export interface Launch {
  words: string[];
  cwd?: string | undefined;
  sandbox?: Sandbox | undefined;
  memoryBytes?: number | undefined;
}

const MEASURE_MS = 100;
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
/** How /proc/PID/syscall starts for a process that is blocked in read(0). */
const READ_STDIN = process.arch === "arm64" ? "63 0x0 " : "0 0x0 ";
/** A server that uses no more CPU time than this, for this long, has nothing left to start. */
const AT_REST = { ticks: 5, ms: 3000 };
const ENDED_EARLY =
  "It must read stdin, and answer line after line until that ends. If it is a Kaggle agent, write kaggle+ before its path.";
const HAS_GROUPS = process.platform !== "win32";

const live = new Set<ProcessGroup>();
/** The group of each process on this machine, so that only new processes need to be read. */
let groupOf = new Map<string, number>();
let measuring: NodeJS.Timeout | undefined;

function readGroups(): void {
  const pids = readdirSync("/proc").filter((name) => /^\d/.test(name));
  const readGroup = (pid: string): number => Number(statOf(pid)[2]);
  groupOf = new Map(pids.map((pid) => [pid, groupOf.get(pid) ?? readGroup(pid)]));
}

function measure(): void {
  const limited = [...live].filter(({ launch }) => launch.memoryBytes);
  if (limited.length > 0) readGroups();
  for (const group of limited) group.enforceLimits();
}

function killAll(): void {
  for (const group of live) group.kill();
}

/** Programs do not get the terminal's signals, so a signal that is about to end this process must end them first. */
function onSignal(signal: NodeJS.Signals): void {
  if (process.listenerCount(signal) === 1) process.exit(128 + constants.signals[signal]);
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
  /** Whether any of its processes was waiting for connections when `onlyServes` last looked. */
  wasServing = false;
  private fault: Fault | undefined;
  private isPaused = false;
  private hasRun = true;
  /** When it was first seen to be a server at rest, and its CPU time then. */
  private rest: { since: number; ticks: number } | undefined;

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
      child.on("close", (status, signal) => {
        const cause = `The program ended with ${signal ?? `status ${status}`}.`;
        resolve(this.fault ?? programFault("exited", cause, status === 0 ? ENDED_EARLY : undefined));
      });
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

  /** Whether all that the program does is to wait for its next line, so that no reply can be on its way. */
  onlyReadsStdin(): boolean {
    const own = this.ownPids();
    const reads = (pid: string): boolean =>
      procFile(pid, "syscall").startsWith(READ_STDIN) && /^Threads:\s+1$/m.test(procFile(pid, "status"));
    return own.length > 0 && own.every(reads);
  }

  /** It is known only on Linux. */
  isAtWork(): boolean {
    return this.ownPids().some(isAtWork);
  }

  /** Whether all that the program has done for a while is to wait for connections. Ask this at intervals. */
  onlyServes(): boolean {
    const own = this.ownPids();
    const ticks = own.reduce((sum, pid) => sum + ticksOf(pid), 0);
    const others = own.filter((pid) => !onlyListens(pid));
    this.wasServing = others.length < own.length;
    if (!this.wasServing || !others.every(isLauncher)) this.rest = undefined;
    else if (!this.rest || ticks > this.rest.ticks + AT_REST.ticks) this.rest = { since: performance.now(), ticks };
    return this.rest !== undefined && performance.now() - this.rest.since >= AT_REST.ms;
  }

  enforceLimits(): void {
    if (!this.hasRun) return;
    this.hasRun = !this.isPaused;
    const { memoryBytes = Infinity } = this.launch;
    const { pids } = this;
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

  /** The program's processes without the sandbox's. None are known except on Linux. */
  private ownPids(): string[] {
    if (process.platform !== "linux") return [];
    readGroups();
    return this.pids.filter((pid) => procFile(pid, "comm") !== "bwrap\n");
  }

  private get pids(): string[] {
    return [...groupOf.keys()].filter((pid) => groupOf.get(pid) === this.child.pid);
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
