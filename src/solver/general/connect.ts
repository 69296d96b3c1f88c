import { isOnly } from "./board.js";
import { Forks } from "./forks.js";
import { Tactics, UNDECIDED } from "./tactics.js";

/** More ways to win than this need not be known: leaving some out only leaves more moves to search. */
const MAX_WINS = 8;

/** Where the first line wins: wins within the turn, forced blocks, moves that would open a win, and forks. */
export class ConnectTactics extends Tactics {
  /** What `findWins` found. Each way to win is the cell to play first, then the line's one or two free cells. */
  private readonly wins = new Int32Array(3 * MAX_WINS);
  private winCount = 0;
  private readonly uncovered = new Int32Array(4);
  private readonly forks = new Forks(this.board);

  examine(list: Int32Array, from: number, end: number, goal: number): number {
    const { board, wins } = this;
    const { stones, threats, sideAt } = board;
    const side = sideAt[stones];
    const rival = side ^ 1;
    const turn = sideAt[stones + 1] === side && stones + 1 < board.moves.length ? 2 : 1;
    for (let at = from; at < end; at++) {
      this.proof = list[at];
      if (threats[2 * list[at] + side] > 0) return this.winWith(side, 1);
    }
    if (turn === 2 && this.findWins(list, from, end, side, 2, 1) > 0) {
      this.proof = wins[0];
      // A cell that the first stone opens is not open yet, so no win is quicker.
      return this.winWith(side, 2);
    }
    const ceiling = this.winWith(side, turn + 1);
    if (ceiling < goal) return ceiling;
    const floor = 0 - this.winWith(rival, 1);
    if (floor >= goal) return floor;

    // The rival's wins within its next turn must be stopped, as far as they would miss the goal.
    const reach = board.variant.rules.stonesPerTurn === 2 && 0 - this.winWith(rival, 2) < goal ? 2 : 1;
    const canLose = stones + turn + reach <= board.moves.length;
    const count = this.findWins(list, from, end, rival, canLose ? reach : 1, turn === 2 ? 1 : MAX_WINS);
    const rivalMoves = stones + turn < board.moves.length;
    if (turn === 1) this.forks.survey();
    let kept = from;
    for (let at = from; at < end; at++) {
      const cell = list[at];
      if (!rivalMoves || (turn === 2 ? count === 0 || this.leadsToBlock(cell) : this.isSafe(cell, rival, count)))
        list[kept++] = cell;
    }
    this.skipped = kept < end ? 0 - this.winWith(rival, canLose ? reach : 1) : -UNDECIDED;
    if (kept === from) return this.skipped;
    this.end = kept;
    if (board.variant.rules.stonesPerTurn === 2) return UNDECIDED;

    this.proof = list[from];
    const safe = 0 - this.winWith(rival, 2);
    if (safe >= goal) return safe;
    // A lone move is as soon played as examined, and a fork needs stones to follow it.
    if (kept - from === 1 || stones + 4 > board.moves.length) return UNDECIDED;
    for (let at = from; at < kept; at++) {
      this.proof = list[at];
      if (this.forks.hasProngs(list[at], side, 2)) return this.winWith(side, 2);
    }
    if (goal > 0 && this.winWith(side, 3) < goal) this.keepThreatening(list, from, side);
    const answers = this.forks.keepAnswers(list, from, this.end, side);
    if (answers < this.end) this.skipped = Math.max(this.skipped, safe);
    this.end = answers;
    return answers === from ? this.skipped : UNDECIDED;
  }

  /** The score of a win with a side's `count`th stone from now, or 0 if it can have none. */
  private winWith(side: number, count: number): number {
    return this.board.live[side] === 0 ? 0 : this.scoring.winWith(side, this.board.stones, count);
  }

  /** Lists up to `limit` ways in which a side could complete a line with one stone, or two, and counts them. */
  private findWins(list: Int32Array, from: number, end: number, side: number, reach: number, limit: number): number {
    const { threats, nearThreats, states, gaps, openings, connect, geometry } = this.board;
    const { starts, items } = geometry.linesAt;
    const { uncovered } = this;
    this.winCount = 0;
    for (let at = from; at < end; at++) if (threats[2 * list[at] + side] > 0) this.addWin(list[at], list[at], list[at]);
    for (let at = from; at < end && reach === 2 && this.winCount < limit; at++) {
      const cell = list[at];
      const opened = this.board.listUncovered(cell, uncovered);
      for (let next = 0; next < opened; next++)
        if (threats[2 * uncovered[next] + side] > 0) this.addWin(cell, uncovered[next], uncovered[next]);
      if (nearThreats[2 * cell + side] === 0) continue;
      for (let index = starts[cell]; index < starts[cell + 1]; index++) {
        if (!isOnly(states[items[index]], side, connect - 2)) continue;
        const other = gaps[items[index]] ^ cell;
        if (openings[other] > 0 ? cell < other : this.isUncovered(other, opened)) this.addWin(cell, cell, other);
      }
    }
    return this.winCount;
  }

  private addWin(first: number, one: number, other: number): void {
    if (this.winCount === MAX_WINS) return;
    const at = 3 * this.winCount++;
    this.wins[at] = first;
    this.wins[at + 1] = one;
    this.wins[at + 2] = other;
  }

  private isUncovered(cell: number, opened: number): boolean {
    for (let at = 0; at < opened; at++) if (this.uncovered[at] === cell) return true;
    return false;
  }

  /** Whether a turn's last stone stops all of the rival's wins, and opens no other. */
  private isSafe(cell: number, rival: number, count: number): boolean {
    const { wins } = this;
    for (let at = 0; at < 3 * count; at += 3) if (wins[at + 1] !== cell && wins[at + 2] !== cell) return false;
    return !this.opensThreat(cell, rival);
  }

  private opensThreat(cell: number, side: number): boolean {
    return this.forks.opens[2 * cell + side] > 0;
  }

  /** One stone of two must stop the rival's first win. It may as well be the first, unless that has to open its cell. */
  private leadsToBlock(cell: number): boolean {
    const { wins } = this;
    if (cell === wins[1] || cell === wins[2]) return true;
    const opened = this.board.listUncovered(cell, this.uncovered);
    return this.isUncovered(wins[1], opened) || this.isUncovered(wins[2], opened);
  }

  /** Where only a win with the stone after next will do, and the rival has moves to spare, a move must threaten. */
  private keepThreatening(list: Int32Array, from: number, side: number): void {
    const { end } = this;
    let quiet = 0;
    for (let at = from; at < end; at++) if (!this.opensThreat(list[at], side)) quiet++;
    // With side entry, a reply next to the move in one of up to four lanes may open what neither would alone.
    if (quiet < (this.board.variant.entry.needsRow ? 6 : 2)) return;
    let kept = from;
    for (let at = from; at < end; at++)
      if (this.board.nearThreats[2 * list[at] + side] > 0 || this.opensThreat(list[at], side)) list[kept++] = list[at];
    if (kept < end) this.skipped = Math.max(this.skipped, this.winWith(side, 3));
    this.end = kept;
  }
}
