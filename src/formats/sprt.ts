import { PairSeries } from "../rating/pair-series.js";
import { type Format, matchLength, pointsIfEven } from "./format.js";

/** Two bots play until a sequential test can tell whether the first is the stronger by a given margin. */
export const sprt: Format = {
  title: "SPRT",
  subjects: 2,
  refuses(outline) {
    if (!outline.sprt) return "An SPRT needs its Elo bounds, such as 0,20.";
    return outline.bots === 2 ? undefined : "An SPRT compares exactly two bots: the new one, then the old one.";
  },
  mostGames: (_, games) => games,
  *rounds(plan, { series }) {
    if (!series?.isOver) yield [{ bots: [plan.entrants[0], plan.entrants[1]], games: matchLength(plan) }];
  },
  rankBy: pointsIfEven,
  test: (plan) => new PairSeries(plan.sprt),
};
