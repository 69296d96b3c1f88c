import type { Plan } from "../../protocol/plan.js";
import type { PairSeries } from "../rating/pair-series.js";
import type { RankBy } from "../rating/standings.js";
import type { Scores } from "./scores.js";
import type { Stage } from "./stage.js";

/** Two entrants that are to meet. */
export interface Pairing {
  bots: readonly [number, number];
  /** How many games they have played together once this round is over, but for earlier stored rounds. It is even. */
  games: number;
}

/** What a format is told about a tournament that has yet to be stored. */
export interface Outline extends Pick<Plan, "gamesPerPairing" | "sprt" | "rounds"> {
  bots: number;
}

interface FormatBase {
  title: string;
  /** How many of the first bots have a role of their own. A resumed run must name the same ones. Default 0. */
  subjects?: number;
  /** Whether its best can go on to a playoff. */
  takesPlayoff?: boolean;
  /** Why such a tournament cannot be played, if it cannot. */
  refuses?(outline: Outline): string | undefined;
  /** A test that follows the first two bots' games, and can end a round early. `scores.series` is this one. */
  test?(plan: Plan): PairSeries;
}

/** Its pairings are worked out afresh whenever they are needed, so it must give the same ones for the same results. */
export interface ListedFormat extends FormatBase {
  stage?: undefined;
  /** The most games that it can come to. An arena holds this against its limits. */
  mostGames(bots: number, gamesPerPairing: number): number;
  /**
   * The rounds in order. The next one is asked for only when all games of the last are stored, so the code after a
   * `yield` can read that round's results from `scores`. The tournament is over when there is no further round.
   */
  rounds(plan: Plan, scores: Scores): Iterable<Iterable<Pairing>>;
  rankBy(scores: Scores, isOver: boolean): RankBy;
}

/** A way to pair bots and to rank them. It sees only stored results. One with a `stage` has its rounds stored. */
export type Format = ListedFormat | (FormatBase & { stage: Stage });

/** Points can be compared only if everyone has played everyone equally often. */
export const pointsIfEven: ListedFormat["rankBy"] = (scores, isOver) => (isOver && scores.isEven ? "points" : "rating");

/** The games of a pairing that plays one match. */
export const matchLength = (plan: Pick<Plan, "gamesPerPairing">): number => plan.gamesPerPairing ?? Infinity;
