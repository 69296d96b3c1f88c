import { asShown } from "../rating/anchor.js";
import type { Leaderboards } from "../results/leaderboards.js";
import type { Store } from "../store/queries.js";

/** A rating's history gains a point each time its games have grown by this factor. */
const GROWTH = 1.15;

const stepOf = (games: number): number => Math.floor(Math.log(games) / Math.log(GROWTH));

/** Stores the points of each bot's rating chart as the leaderboards change. */
export function keepRatingHistory(store: Store, leaderboards: Leaderboards): void {
  leaderboards.on("refitted", (rules, standings, before) => {
    const steps = new Map(before.map(({ id, games }) => [id, stepOf(games)]));
    const points = standings
      .filter(({ id, games }) => stepOf(games) !== steps.get(id))
      .map(asShown)
      .map(({ id, games, rating, low, high }) => ({ version: id, rules, games, rating, low, high, at: Date.now() }));
    // A lost point does little harm, and the recorder already reports a full disk.
    if (points.length > 0) store.write.addRatingPoints(points).catch(() => {});
  });
}
