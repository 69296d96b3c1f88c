import type { Tournament as Report, TournamentStatus } from "../../protocol/results.js";
import { Schedule } from "../arena/schedule.js";
import { type Absence, Tournament, type TournamentParts } from "../arena/tournament.js";
import { PairSeries } from "../rating/pair-series.js";
import { wakeTimeOf } from "../referee/wake.js";
import type { StoredTournament } from "../store/competitions.js";
import { pairGameOf } from "../store/plan.js";
import type { Engine, EngineEvents } from "./engine.js";
import { openingsOf } from "./openings.js";

export interface Conduct extends Pick<TournamentParts, "lookUp" | "onAbsence" | "signal"> {
  onNotice?(message: string): void;
}

export interface Conducted {
  status: Extract<TournamentStatus, "finished" | "incomplete">;
  /** By version id. */
  absences: Map<number, Absence>;
}

/** What anyone may know of an absence. The evidence is for the bot's author. */
export const publicCause = ({ cause, evidence }: Absence): Report["down"][number]["cause"] =>
  evidence ? `It is down (${evidence.termination}).` : cause;

/** Plays the open slots of a stored tournament, and returns when their games are on disk. */
export async function conductTournament(
  engine: Engine,
  stored: StoredTournament,
  conduct: Conduct,
): Promise<Conducted> {
  const { store, scheduler, recorder } = engine;
  const { id, rules, clock, plan } = stored;
  const filled = await store.report.filledSlots(id);
  const series = plan.sprt && new PairSeries(plan.sprt);
  if (series) for (const game of await store.report.pairGames(id, plan)) series.add(game);
  const follow = (...[games, receipts]: EngineEvents["stored"]): void =>
    games.forEach((game, at) => {
      const counts = game.competition === id && receipts[at] !== "dropped";
      const pairGame = counts && pairGameOf(plan, game, receipts[at] === "repeat");
      if (pairGame) series?.add(pairGame);
    });
  const onRepeat = (count: number): void =>
    conduct.onNotice?.(
      `There ${count === 1 ? "is only 1 opening" : `are only ${count} openings`}, so they repeat from here on.`,
    );

  const tournament = new Tournament({
    ...conduct,
    terms: { competition: id, rules, clock, wakeTime: wakeTimeOf(plan.wakeMs) },
    onDown: plan.onDown,
    isNew: filled.length === 0,
    schedule: new Schedule(plan, filled),
    openings: await openingsOf(rules, plan, plan.openings === "none" ? undefined : onRepeat),
    series,
  });
  if (series) engine.on("stored", follow);
  scheduler.add(tournament);
  try {
    await tournament.ended;
  } finally {
    scheduler.remove(tournament);
    await recorder.flush().finally(() => engine.off("stored", follow));
  }
  const isWhole = series?.isOver || new Schedule(plan, await store.report.filledSlots(id)).isEmpty;
  return { status: isWhole ? "finished" : "incomplete", absences: tournament.absences };
}
