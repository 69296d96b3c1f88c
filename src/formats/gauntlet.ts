import { type Format, matchLength, pointsIfEven } from "./format.js";

/** The first bot plays each of the others, who do not meet. */
export const gauntlet: Format = {
  title: "Gauntlet",
  subjects: 1,
  mostGames: (bots, games) => games * (bots - 1),
  *rounds(plan) {
    const [first, ...others] = plan.entrants;
    yield others.map((other) => ({ bots: [first, other], games: matchLength(plan) }));
  },
  rankBy: pointsIfEven,
};
