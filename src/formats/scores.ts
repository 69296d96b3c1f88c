import type { Plan } from "../../protocol/plan.js";
import type { Result } from "../game/types.js";
import type { PairGame, PairSeries } from "../rating/pair-series.js";
import { gamesOf, type Tally } from "../rating/tally.js";
import type { PairedRound } from "./stage.js";

/** A tournament's stored results, as its format sees them. */
export class Scores {
  /** The entrants that have a row in the standings: all but those that were withdrawn before they were paired. */
  readonly entrants: number[];
  /** Whether everyone has played everyone, equally often with either colour. */
  readonly isEven: boolean;
  /** The game pairs of the first two entrants, if they were asked for. */
  series: PairSeries | undefined;
  private readonly byRed = new Map<number, Map<number, Tally>>();

  constructor(
    plan: Plan,
    readonly tallies: readonly Tally[],
    rounds: readonly PairedRound[] = [],
  ) {
    const played = new Set<number>();
    for (const tally of tallies) {
      this.byRed.set(tally.red, (this.byRed.get(tally.red) ?? new Map<number, Tally>()).set(tally.yellow, tally));
      played.add(tally.red).add(tally.yellow);
    }
    const paired = new Set(rounds.flatMap(({ seeds = [] }) => seeds));
    this.entrants = plan.entrants.filter((id) => paired.has(id) || played.has(id) || !plan.withdrawn.includes(id));
    const everyoneMet = tallies.length === this.entrants.length * (this.entrants.length - 1);
    this.isEven = everyoneMet && tallies.every((tally) => gamesOf(tally) === gamesOf(tallies[0]));
  }

  /** The games that the two have played together. */
  games(one: number, other: number): number {
    const [asRed, asYellow] = [this.byRed.get(one)?.get(other), this.byRed.get(other)?.get(one)];
    return (asRed ? gamesOf(asRed) : 0) + (asYellow ? gamesOf(asYellow) : 0);
  }

  /** The points that `one` has taken from `other`. */
  points(one: number, other: number): number {
    const [asRed, asYellow] = [this.byRed.get(one)?.get(other), this.byRed.get(other)?.get(one)];
    return (asRed ? asRed.redWins + asRed.draws / 2 : 0) + (asYellow ? asYellow.yellowWins + asYellow.draws / 2 : 0);
  }
}

/** A game between a plan's first two entrants, as the first one sees it. */
export function pairGameOf(
  { entrants: [first, second] }: Plan,
  { pair, red, yellow, result }: { pair: number; red: number; yellow: number; result: Result },
  repeat: boolean,
): PairGame | undefined {
  if (!(red === first && yellow === second) && !(red === second && yellow === first)) return undefined;
  return { pair, repeat, points: result === "1/2-1/2" ? 0.5 : Number((result === "1-0") === (red === first)) };
}
