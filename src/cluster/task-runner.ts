import type { Logger } from "pino";
import type { HttpClient } from "../players/http/http-client.js";
import { Players } from "../players/players.js";
import type { Channels } from "../players/socket/channel.js";
import { ExcusingRunner } from "../scheduler/excusing-runner.js";
import { Pace } from "../shares/pace.js";
import { Handover, OutOfReach } from "./handover.js";
import type { Job, Outcome, Task } from "./messages.js";
import type { Outbox } from "./outbox.js";

export interface TaskRunnerParts {
  allowBots: readonly string[];
  channels?: Channels | undefined;
  outbox: Outbox;
  log: Logger;
  /** Whether the lease is still good. Once it is not, it never is again. */
  holdsLease(): boolean;
}

interface Running {
  halted: boolean;
  abandon: AbortController;
  /**
   * Each task has its own connections, which close when it ends. A single-threaded bot serves one socket until
   * that closes, and another worker may play its next games.
   */
  http: HttpClient;
}

/** Runs the tasks of one lease, with the same referee and runner as an arena in one process. */
export class TaskRunner {
  private readonly players: Players;
  private readonly running = new Map<number, Running>();
  private readonly pace = new Pace();
  private watched = false;

  constructor(private readonly parts: TaskRunnerParts) {
    this.players = new Players({ allowBots: parts.allowBots, channels: parts.channels });
  }

  accept({ tasks, halted, abandoned, watched }: Job): void {
    this.watched = watched;
    for (const task of tasks) void this.run(task);
    for (const id of halted) {
      const running = this.running.get(id);
      if (running) running.halted = true;
    }
    for (const id of abandoned) this.running.get(id)?.abandon.abort();
  }

  /** Ends every request in flight, with no verdict. For when the lease has ended. */
  async stop(): Promise<void> {
    const running = [...this.running.values()];
    for (const { abandon } of running) abandon.abort();
    await Promise.all([this.players.close(), ...running.map(({ http }) => http.close())]);
  }

  private async run(task: Task): Promise<void> {
    const { outbox, log, holdsLease } = this.parts;
    const handover = new Handover(task);
    const http = this.players.newHttpClient(holdsLease);
    const running: Running = { halted: false, abandon: new AbortController(), http };
    const { signal } = running.abandon;
    const runner = new ExcusingRunner(
      {
        playerOf: (entrant) => handover.watch(entrant, this.players.open(entrant.url, entrant, http)),
        onGame: (game) => {
          handover.nextGame();
          // A request that was cut off by the end of the lease looks like a forfeit, so such a game is not stored.
          if (holdsLease()) outbox.addGame({ ...game, task: task.id });
        },
        onStone: (competition, describe) => this.watched && outbox.addStone(competition, describe),
      },
      this.pace,
    );
    this.running.set(task.id, running);
    let outcome: Outcome;
    try {
      const result = await ("batch" in task
        ? runner.play(task.batch, { signal, shouldStop: () => running.halted })
        : runner.wake(task.entrant, task.terms, signal).then((wake) => handover.checkWake(task.entrant, wake)));
      outcome = { task: task.id, result };
    } catch (error) {
      const isWanted = holdsLease() && !signal.aborted;
      if (error instanceof OutOfReach) {
        const { entrant, evidence, answers } = error;
        if (isWanted)
          log.warn(
            { bot: entrant.name, fault: evidence.code },
            "This worker cannot reach a bot, so another process will try.",
          );
        outcome = { task: task.id, miss: { url: entrant.url, answers } };
      } else {
        if (isWanted) log.error({ err: error }, "The referee failed, so a game was abandoned.");
        // A system error's message names the bot's address, so only its code is passed on.
        const { syscall, code, message } = error as NodeJS.ErrnoException;
        outcome = { task: task.id, fault: syscall ? `${syscall} ${code}` : message };
      }
    }
    await http.close();
    this.running.delete(task.id);
    if (holdsLease()) outbox.addOutcome(outcome, this.running.size);
  }
}
