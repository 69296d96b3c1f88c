import { type Board, isOnly } from "./board.js";

/**
 * Threats that must be answered at once, where the first line wins. A move's prongs are the cells on which its player
 * could win right after it. A fork is a move with two: one stone cannot block both.
 */
export class Forks {
  /** What `survey` found, at `2 * cell + side` for each open cell: how many of the side's threats a stone there opens. */
  readonly opens: Uint8Array;
  private readonly prongs = new Int32Array(2);
  private readonly uncovered = new Int32Array(4);
  private readonly found: Int32Array;

  constructor(private readonly board: Board) {
    this.opens = new Uint8Array(board.threats.length);
    this.found = new Int32Array(board.heads.length);
  }

  survey(): void {
    const { board, opens } = this;
    const { heads, threats, openings } = board;
    const { laneEnd } = board.geometry;
    for (let lane = 0; lane < heads.length; lane++) {
      const cell = heads[lane];
      if (cell !== laneEnd[lane]) opens[2 * cell] = opens[2 * cell + 1] = 0;
    }
    for (let lane = 0; lane < heads.length; lane++) {
      const cell = heads[lane];
      if (cell === laneEnd[lane]) continue;
      const next = board.behindHead(lane);
      if (next === laneEnd[lane] || openings[next] > 0) continue;
      if (threats[2 * next] > 0) opens[2 * cell]++;
      if (threats[2 * next + 1] > 0) opens[2 * cell + 1]++;
    }
  }

  /** Counts the prongs that a side's stone on an open cell would add, up to `enough`, which is 1 or 2. */
  private countProngs(cell: number, side: number, enough: number): number {
    const { board, uncovered, prongs } = this;
    const { states, gaps, threats, openings, connect } = board;
    const { starts, items } = board.geometry.linesAt;
    const opened = board.listUncovered(cell, uncovered);
    let count = 0;
    for (let at = 0; at < opened && count < enough; at++)
      if (threats[2 * uncovered[at] + side] > 0) prongs[count++] = uncovered[at];
    for (let at = starts[cell], end = starts[cell + 1]; at < end && count < enough; at++) {
      if (!isOnly(states[items[at]], side, connect - 2)) continue;
      const other = gaps[items[at]] ^ cell;
      let isOpen = openings[other] > 0;
      for (let next = 0; next < opened; next++) isOpen ||= uncovered[next] === other;
      if (isOpen && (count === 0 || prongs[0] !== other)) prongs[count++] = other;
    }
    return count;
  }

  /** Whether an open cell has at least so many prongs for a side. It needs a `survey`. */
  hasProngs(cell: number, side: number, count: number): boolean {
    const at = 2 * cell + side;
    return this.board.nearThreats[at] + this.opens[at] >= count && this.countProngs(cell, side, count) === count;
  }

  /**
   * Of the mover's moves in `list`, keeps those that answer each of the rival's forks, and returns where they end.
   * An answer takes the fork's cell or a prong, or else would leave the mover a win after the fork. It needs a `survey`,
   * and spoils it. Neither side may have a win on the board.
   */
  keepAnswers(list: Int32Array, from: number, until: number, side: number): number {
    const { board, found, prongs, opens } = this;
    const { heads } = board;
    const { laneEnd } = board.geometry;
    const rival = side ^ 1;
    let count = 0;
    for (let lane = 0; lane < heads.length; lane++) {
      const cell = heads[lane];
      if (cell !== laneEnd[lane] && opens[2 * cell + side] === 0 && this.hasProngs(cell, rival, 2))
        found[count++] = cell;
    }
    let end = until;
    for (let next = 0; next < count && end > from; next++) {
      const fork = found[next];
      this.countProngs(fork, rival, 2);
      const one = prongs[0];
      const other = prongs[1];
      board.fill(fork, rival);
      this.survey();
      let kept = from;
      for (let at = from; at < end; at++) {
        const cell = list[at];
        if (cell === fork || cell === one || cell === other || this.hasProngs(cell, side, 1)) list[kept++] = cell;
      }
      board.clear(fork);
      end = kept;
    }
    return end;
  }
}
