import type { Plan } from "../../protocol/plan.js";
import { pairsPerRound } from "./extent.js";
import { matchLength } from "./format.js";
import type { OpenRound } from "./open-round.js";
import { scoreMatch } from "./score-match.js";
import type { History, PairedRound, ScoredMatch, Stage } from "./stage.js";

const isOpen = ({ decidedBy }: ScoredMatch): boolean => decidedBy === null;

/** A stage's stored rounds with their results: a Swiss, a knockout or a playoff. */
export class PairedStage implements History {
  readonly rounds: ScoredMatch[][];
  readonly roundCount: number;
  private readonly places: Map<number, number>;

  /** `pointsIn` gives the points that two bots have taken from each other in this stage. */
  constructor(
    private readonly plan: Plan,
    readonly kind: Stage,
    readonly seeds: readonly number[],
    readonly stored: readonly PairedRound[],
    pointsIn: (bots: number[]) => number[],
  ) {
    this.roundCount = seeds.length < 2 ? 0 : kind.roundCount(seeds.length, plan);
    this.places = new Map(seeds.map((id, at) => [id, at + 1]));
    const seedOf = kind.isBracket ? (id: number) => this.seedOf(id) as number : undefined;
    this.rounds = stored.map(({ matches, absent }) => {
      const terms = { length: matchLength(plan), isAbsent: (id: number) => absent.includes(id), seedOf };
      return matches.map((bots) => scoreMatch(bots, pointsIn(bots), terms));
    });
  }

  /** Counts from 1. */
  seedOf(id: number): number | undefined {
    return this.places.get(id);
  }

  /** The matches of the latest round that are not over. */
  get openMatches(): ScoredMatch[] {
    return this.rounds.at(-1)?.filter(isOpen) ?? [];
  }

  get isOver(): boolean {
    return this.rounds.length >= this.roundCount && this.openMatches.length === 0;
  }

  /** The games that are still to come, if there is no further tie-break. */
  get unplayed(): number {
    const paired = this.rounds.flat().filter(({ bots }) => bots.length === 2).length;
    const later = this.roundCount === 0 ? 0 : this.kind.matchCount(this.seeds.length, this.roundCount) - paired;
    return this.openMatches.reduce((sum, { due, games }) => sum + due - games, later * matchLength(this.plan));
  }

  lastPairOf({ firstPair }: PairedRound): number {
    return firstPair - 1 + pairsPerRound(this.plan, this.kind);
  }

  /** The games to play now. Tie-breaks wait for the round's other games, and then go on together, pair by pair. */
  openRound(): OpenRound | undefined {
    const open = this.openMatches;
    if (open.length === 0) return undefined;
    const games = Math.min(...open.map(({ due }) => due));
    const pairsBefore = this.stored[this.stored.length - 1].firstPair - 1;
    const number = 1 + pairsBefore + (games - matchLength(this.plan)) / 2;
    const matches = open.filter(({ due }) => due === games);
    // Bots with a bye are listed in the very first round, so that they answer its roll call too.
    const hasBye = ({ bots }: ScoredMatch): boolean => bots.length === 1 && !this.plan.withdrawn.includes(bots[0]);
    const listed = number === 1 ? this.rounds[0].filter(hasBye) : [];
    return {
      number,
      pairsBefore,
      pairings: matches.map(({ bots }) => ({ bots: [bots[0], bots[1]], games })),
      unplayed: new Map(
        [...matches, ...listed].flatMap((match) => match.bots.map((id) => [id, match.due - match.games])),
      ),
    };
  }

  /** The next round. Its pair numbers follow `pairsBefore`, or those of the stage's last round. */
  pairNext(stage: PairedRound["stage"], pairsBefore: number, down: readonly number[] = []): PairedRound {
    const last = this.stored.at(-1);
    return {
      stage,
      number: this.stored.length + 1,
      firstPair: 1 + (last ? this.lastPairOf(last) : pairsBefore),
      matches: this.kind.pair(this, this.roundCount, down),
      absent: [],
      ...(!last && { seeds: [...this.seeds] }),
    };
  }
}
