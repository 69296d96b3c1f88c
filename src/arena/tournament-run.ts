import type { Entrant } from "../scheduler/batch.js";
import type { StoredTournament } from "../store/competitions.js";
import { Director } from "../tournament/director.js";
import type { Context } from "./context.js";
import { FrozenField } from "./frozen-field.js";
import { logFault } from "./log-fault.js";
import { OwnerAllowance } from "./owner-allowance.js";
import type { RosterBot } from "./roster.js";

/** One stretch of an arena's tournament, from its start or a resume until it ends or is cancelled. */
export class TournamentRun {
  readonly field: FrozenField;
  readonly director: Director;
  /** Aborted by a cancel, and by the arena's own end. */
  readonly signal: AbortSignal;
  /** Settles when its last request and its last commit have ended. */
  done: Promise<void> | undefined;
  private readonly cancelling = new AbortController();
  private readonly allowance: OwnerAllowance | undefined;

  constructor(
    private readonly context: Context,
    readonly stored: StoredTournament,
  ) {
    const { creator, rules } = stored;
    this.signal = AbortSignal.any([context.engine.signal, this.cancelling.signal]);
    this.field = new FrozenField(context, stored);
    this.allowance = creator === null ? undefined : new OwnerAllowance(context, creator, rules);
    this.director = new Director(context.engine, stored, {
      signal: this.signal,
      allowance: this.allowance,
      lookUp: (id) => this.lookUp(id),
      stateOf: (id) => this.field.botOf(id)?.state ?? "retired",
    });
  }

  cancel(): void {
    this.cancelling.abort();
  }

  async play(): Promise<"finished" | "incomplete"> {
    try {
      await this.field.load();
      return await this.director.play();
    } catch (err) {
      const fields = { tournament: this.stored.publicId };
      if (!this.signal.aborted) logFault(this.context.log, err, "The referee failed, so a tournament stopped.", fields);
      return "incomplete";
    }
  }

  private lookUp(id: number): Entrant | string {
    const entrant = this.field.lookUp(id);
    if (typeof entrant === "string") return entrant;
    return this.allowance?.refusalOf(this.field.botOf(id) as RosterBot) ?? entrant;
  }
}
