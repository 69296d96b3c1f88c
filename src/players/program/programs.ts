import { mkdtempSync, rmSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import { Fault } from "../../referee/faults.js";
import { programFault } from "./faults.js";
import { Jobs } from "./jobs.js";
import { DEFAULT_MEMORY_BYTES, MAX_IDLE_PROCESSES, type ProgramOptions } from "./limits.js";
import { LineProcess } from "./line-process.js";
import { Log } from "./log.js";
import type { Launch } from "./process-group.js";
import type { Program } from "./program.js";
import { requireSandbox } from "./sandbox.js";

export interface ProgramsOptions extends ProgramOptions {
  /** The folder for each bot's `NAME.log`. Without it, only the last lines are kept. */
  logs?: string | undefined;
  /** Whether their requests come from another referee, whose clock does not stop for a wait here. */
  areRelayed?: boolean | undefined;
}

/** Why a program could not be started, and what its compiler printed. */
export interface Unstarted {
  fault: Fault;
  log: Log;
}

/** Owns the builds and the processes of all programs, which outlive their players. */
export class Programs {
  readonly jobs: Jobs;
  private readonly builds = new Map<Program, Promise<Launch | Unstarted>>();
  private readonly running = new Set<LineProcess>();
  /** The one that has been idle for longest comes first. */
  private readonly idle = new Map<LineProcess, Program>();
  private folder: string | undefined;
  private sandboxTrial: Promise<void> | undefined;

  constructor(
    readonly options: ProgramsOptions,
    private readonly signal: AbortSignal,
  ) {
    this.jobs = new Jobs(options.jobs ?? availableParallelism());
  }

  takeIdle(program: Program): LineProcess | undefined {
    for (const [process, its] of this.idle) {
      if (its === program && this.idle.delete(process) && process.group.isAlive) return process;
    }
    return undefined;
  }

  /** An idle process of the program, or a new one. The caller must hold one of the jobs. */
  async take(program: Program, name: string): Promise<LineProcess | Unstarted> {
    const idle = this.takeIdle(program);
    if (idle) return idle;
    const built = this.builds.get(program) ?? this.build(program, this.logOf(name));
    this.builds.set(program, built);
    const launch = await built;
    this.signal.throwIfAborted();
    if ("fault" in launch) return launch;
    const process = new LineProcess(launch, this.logOf(name));
    this.running.add(process);
    void process.group.ended.then(() => this.running.delete(process));
    return process;
  }

  giveBack(process: LineProcess, program: Program): void {
    if (process.group.isAlive) this.idle.set(process, program);
    const [oldest] = this.idle.keys();
    if (this.idle.size > MAX_IDLE_PROCESSES && this.idle.delete(oldest)) oldest.group.kill();
  }

  async close(): Promise<void> {
    await Promise.allSettled([...this.builds.values(), ...[...this.running].map((process) => process.stop())]);
    this.removeBuilds();
  }

  private readonly removeBuilds = (): void => {
    process.off("exit", this.removeBuilds);
    if (this.folder) rmSync(this.folder, { recursive: true, force: true });
  };

  private logOf(name: string): Log {
    return new Log(this.options.logs && join(this.options.logs, `${name}.log`));
  }

  private async build(program: Program, log: Log): Promise<Launch | Unstarted> {
    const { kaggle, handIn } = program;
    const { trustBots, memoryBytes = handIn ? DEFAULT_MEMORY_BYTES : undefined } = this.options;
    if ("problem" in program) return { log, fault: programFault("bad-hand-in", `It cannot run: ${program.problem}.`) };
    if ("command" in program) return { words: program.command, memoryBytes };
    const sandboxed = handIn && !trustBots;
    if (sandboxed) this.sandboxTrial ??= requireSandbox();
    const [{ build }] = await Promise.all([import("./build.js"), this.sandboxTrial]);
    if (!this.folder) process.on("exit", this.removeBuilds);
    this.folder ??= mkdtempSync(join(tmpdir(), "c4arena-build-"));
    const out = mkdtempSync(join(this.folder, "bot-"));
    const launch = await build(program.source, { kaggle, sandboxed, memoryBytes, out, log, signal: this.signal });
    return launch instanceof Fault ? { fault: launch, log } : launch;
  }
}
