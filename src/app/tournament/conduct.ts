import type { Tournament as Report } from "../../../protocol/results.js";
import { Schedule } from "../../arena/schedule.js";
import { type Absence, Tournament, type TournamentParts } from "../../arena/tournament.js";
import { PairSeries } from "../../rating/pair-series.js";
import { wakeTimeOf } from "../../referee/wake.js";
import type { StoredTournament } from "../../store/competitions.js";
import { pairGameOf } from "../../store/plan.js";
import type { Engine, EngineEvents } from "../engine.js";
import { openingsOf } from "./openings.js";

export type NamedAbsence = Absence & { name: string };

export interface Conduct extends Pick<TournamentParts, "lookUp" | "signal"> {
  onAbsence(absence: NamedAbsence): void;
  onNotice?(message: string): void;
}

/** What anyone may know of an absence. The evidence is for the bot's author. */
export const publicAbsence = ({ name, cause, evidence }: NamedAbsence): Report["down"][number] => ({
  name,
  cause: evidence ? `It is down (${evidence.termination}).` : cause,
});

/** Plays the open slots of a stored tournament, and returns when their games are on disk. */
export async function conductTournament(
  engine: Engine,
  stored: StoredTournament,
  conduct: Conduct,
): Promise<"finished" | "incomplete"> {
  const { store, scheduler, recorder } = engine;
  const { id, rules, clock, plan } = stored;
  const filled = await store.report.filledSlots(id);
  const names = await store.read.versionNames(plan.entrants);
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
    onAbsence: (entrant, absence) => conduct.onAbsence({ name: names[plan.entrants.indexOf(entrant)], ...absence }),
    terms: { competition: id, rules, clock, wakeTime: wakeTimeOf(plan.wakeMs) },
    onDown: plan.onDown,
    isNew: filled.length === 0,
    schedule: new Schedule(plan, filled),
    openings: await openingsOf(rules, plan, onRepeat),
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
  return isWhole ? "finished" : "incomplete";
}
