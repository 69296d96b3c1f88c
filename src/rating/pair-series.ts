import { type Sprt, sprt } from "./sprt.js";

/** Deterministic bots repeat their games once the openings run out, so the test gives up after this many repeats. */
const MAX_REPEATS_IN_A_ROW = 50;

export interface PairGame {
  pair: number;
  /** The first bot's points: 0, ½ or 1. */
  points: number;
  repeat: boolean;
}

/**
 * The game pairs of two bots. An SPRT reads them in the order of their numbers and keeps its first verdict,
 * so the verdict depends on the stored games alone, not on which of them ended first.
 */
export class PairSeries {
  /** How many complete pairs ended with each score for the first bot. Exact repeats are left out. */
  readonly counts = [0, 0, 0, 0, 0];
  test: Sprt | undefined;
  private readonly bounds: readonly [number, number] | undefined;
  private readonly testedCounts = [0, 0, 0, 0, 0];
  private readonly halves = new Map<number, PairGame>();
  private readonly untested = new Map<number, PairGame>();
  private nextPair = 1;
  private repeatsInARow = 0;

  constructor(bounds?: readonly [number, number]) {
    this.bounds = bounds;
    this.test = bounds && sprt(this.testedCounts, ...bounds);
  }

  /** Whether the SPRT has nothing more to learn. */
  get isOver(): boolean {
    return this.test !== undefined && (this.test.verdict !== "undecided" || this.repeatsInARow >= MAX_REPEATS_IN_A_ROW);
  }

  add(game: PairGame): void {
    const half = this.halves.get(game.pair);
    if (!half) return void this.halves.set(game.pair, game);
    this.halves.delete(game.pair);
    const whole = { pair: game.pair, points: half.points + game.points, repeat: half.repeat && game.repeat };
    if (!whole.repeat) this.counts[2 * whole.points]++;
    if (!this.bounds) return;
    this.untested.set(whole.pair, whole);
    for (let next = this.untested.get(this.nextPair); next && !this.isOver; next = this.untested.get(this.nextPair)) {
      this.untested.delete(this.nextPair++);
      this.repeatsInARow = next.repeat ? this.repeatsInARow + 1 : 0;
      if (next.repeat) continue;
      this.testedCounts[2 * next.points]++;
      this.test = sprt(this.testedCounts, ...this.bounds);
    }
  }
}
