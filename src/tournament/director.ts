import type { Tournament } from "../../protocol/results.js";
import { mostPairs } from "../formats/extent.js";
import { FORMATS } from "../formats/index.js";
import { type OpenSlots, openSlotsOf } from "../formats/open-slots.js";
import { pairGameOf } from "../formats/scores.js";
import { wakeTimeOf } from "../referee/wake.js";
import { queriesOn } from "../results/queries.js";
import type { Engine, EngineEvents } from "../scheduler/engine.js";
import type { StoredTournament } from "../store/competitions.js";
import { type Absence, publicCause } from "./attendance.js";
import { openingsOf } from "./opening-modes.js";
import type { Openings } from "./openings.js";
import { Round, type RoundParts } from "./round.js";
import { Schedule } from "./schedule.js";

/** A bot that takes longer than this to wake is said to keep the tournament waiting. */
const SLOW_WAKE_MS = 2000;

export type NamedAbsence = Absence & { name: string };

export interface DirectorParts extends Pick<RoundParts, "lookUp" | "stateOf" | "signal" | "allowance"> {
  onNotice?(message: string): void;
}

/** Plays the open slots of a stored tournament, round by round. */
export class Director {
  private readonly absent = new Map<number, NamedAbsence>();
  private readonly answered = new Set<number>();
  private readonly failedAt = new Map<number, string>();
  /** The entrants of the round in play, with their names. */
  private playing = new Map<number, string>();

  constructor(
    private readonly engine: Engine,
    private readonly tournament: StoredTournament,
    private readonly parts: DirectorParts,
  ) {}

  /** The bots that could not play on, with the evidence, which is for their authors. */
  get absences(): NamedAbsence[] {
    return [...this.absent.values()];
  }

  /** The same bots, as anyone may know of them. */
  get down(): Tournament["down"] {
    return this.absences.map((absence) => ({ name: absence.name, cause: publicCause(absence) }));
  }

  /** The names of the bots whose practice requests are slow to be answered. */
  get waiting(): string[] {
    return [...this.playing].flatMap(([id, name]) => {
      const entrant = this.absent.has(id) ? "" : this.parts.lookUp(id);
      return typeof entrant !== "string" && this.engine.scheduler.wakingForMs(entrant) > SLOW_WAKE_MS ? name : [];
    });
  }

  /** Returns when the games are on disk. It goes no further than a round that it could not finish. */
  async play(): Promise<"finished" | "incomplete"> {
    const { tournament } = this;
    const { store } = this.engine;
    const { rules, plan } = tournament;
    const gamesPerPairing = 2 * mostPairs(plan, plan.entrants.length);
    const openings = await openingsOf(rules, { ...plan, gamesPerPairing }, (count) => {
      const few = count === 1 ? "is only 1 opening" : `are only ${count} openings`;
      this.parts.onNotice?.(`There ${few}, so they repeat from here on.`);
    });
    let absent = await this.callRollForBye(openings);
    for (let played = 0; ; ) {
      const { round, slots } = await queriesOn(store).nextStep(tournament, absent);
      if (!round && !slots) return "finished";
      if (this.parts.signal.aborted || slots?.round === played) return "incomplete";
      if (round) await store.write.storeRound(tournament.id, round);
      absent = [];
      if (!slots) continue;
      await openings.prepare(slots.lastPair);
      await this.playRound(slots, openings);
      played = slots.round;
      if (plan.onDown !== "stop") absent = this.losersAmong(slots.ids);
    }
  }

  /** A Swiss's first bye scores, so it must not go to a bot that is down. Returns those that are, if that can matter. */
  private async callRollForBye(openings: Openings): Promise<number[]> {
    const { id, plan } = this.tournament;
    const { entrants, format, onDown } = plan;
    const hasBye = FORMATS[format].stage?.isBracket === false && entrants.length % 2 === 1;
    if (!hasBye || onDown === "stop" || (await this.engine.store.read.roundsOf(id)).length > 0) return [];
    const unplayed = new Map(entrants.map((entrant) => [entrant, 0]));
    await this.playRound(openSlotsOf({ number: 1, pairsBefore: 0, pairings: [], unplayed }, []), openings);
    return this.losersAmong(entrants);
  }

  /** Those that the tournament goes on without. A bot that the arena holds back does not lose by that. */
  private losersAmong(entrants: number[]): number[] {
    return entrants.filter((entrant) => {
      const absence = this.absent.get(entrant);
      return absence && !this.parts.allowance?.excuses(absence.cause);
    });
  }

  private note(entrant: number, absence: Absence | undefined): void {
    const name = this.playing.get(entrant);
    if (name === undefined) return;
    const wasAbsent = this.absent.has(entrant);
    if (absence) this.absent.set(entrant, { name, ...absence });
    else this.absent.delete(entrant);
    if (wasAbsent !== Boolean(absence))
      this.parts.onNotice?.(absence ? `${name} is down. ${absence.cause}` : `${name} is back.`);
  }

  private async playRound(slots: OpenSlots, openings: Openings): Promise<void> {
    const { engine, tournament, parts } = this;
    const { store, scheduler, recorder } = engine;
    const { id, rules, clock, plan } = tournament;
    const names = await store.read.versionNames(slots.ids, plan.oldVersions);
    this.playing = new Map(slots.ids.map((entrant, at) => [entrant, names[at]]));
    const series = FORMATS[plan.format].test?.(plan);
    if (series) for (const game of await queriesOn(store).pairGames(tournament)) series.add(game);
    const follow = (...[games, receipts]: EngineEvents["stored"]): void =>
      games.forEach((game, at) => {
        const counts = game.competition === id && receipts[at] !== "dropped";
        const pairGame = counts && pairGameOf(plan, game, receipts[at] === "repeat");
        if (pairGame) series?.add(pairGame);
      });
    const round = new Round({
      ...parts,
      answered: this.answered,
      failedAt: this.failedAt,
      onAttendance: (entrant, absence) => this.note(entrant, absence),
      terms: { competition: id, rules, clock, wakeTime: wakeTimeOf(plan.wakeMs), retries: plan.retries },
      onDown: plan.onDown,
      isNew: slots.round === 1 && tournament.games === 0,
      hasWalkovers: FORMATS[plan.format].stage !== undefined || slots.round > 1,
      schedule: new Schedule(slots),
      openings,
      series,
    });
    if (series) engine.on("stored", follow);
    scheduler.add(round);
    try {
      await round.ended;
    } finally {
      scheduler.remove(round);
      await recorder.flush().finally(() => engine.off("stored", follow));
    }
  }
}
