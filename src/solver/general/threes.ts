import { EVEN_CELL, ODD_CELL } from "./board.js";
import { Tactics, UNDECIDED } from "./tactics.js";

/** The bits of a line's state that keep it from a side which gets all free cells of one kind. */
const obstaclesOf = (side: number, kind: number): number =>
  (255 << ((side ^ 1) << 3)) | (127 * (EVEN_CELL + ODD_CELL - kind));

/** Where lines are counted. A score here is the lines that the mover is yet to complete, less the opponent's. */
export class ThreesTactics extends Tactics {
  private readonly harms = new Int32Array(this.board.heads.length);

  examine(list: Int32Array, from: number, end: number, goal: number): number {
    const { live, sideAt, stones } = this.board;
    const side = sideAt[stones];
    this.proof = list[from];
    if (live[side] < goal) return live[side];
    if (0 - live[side ^ 1] >= goal) return 0 - live[side ^ 1];
    this.skipped = -UNDECIDED;
    this.end = end;
    return UNDECIDED;
  }

  override favoursGlance(): boolean {
    return this.canFollow;
  }

  override followUp(goal: number): number {
    const { board, harms } = this;
    // With an even number of cells left, the follower gets the even ones but for some spare ones.
    if (!this.canFollow || (board.cells.length - board.stones) & 1) return UNDECIDED;
    const { states, heads } = board;
    const { linesAt, laneEnd, isEven } = board.geometry;
    const side = board.sideAt[board.stones];
    const leader = obstaclesOf(side, ODD_CELL);
    const follower = obstaclesOf(side ^ 1, EVEN_CELL);
    // First suppose that the follower gets every spare cell.
    let bound = (2 * side - 1) * board.lead;
    for (let line = 0; line < states.length; line++)
      bound += ((states[line] & leader) === 0 ? 1 : 0) - ((states[line] & follower) === 0 ? 1 : 0);
    if (bound >= goal) return UNDECIDED;

    // Then each spare that the mover takes does at most so much harm, and the two take the most harmful in turn.
    let spares = 0;
    for (let pass = 0; pass < 2; pass++) {
      const obstacles = pass === 0 ? follower : leader;
      spares = 0;
      for (let lane = 0; lane < heads.length; lane++) {
        const cell = heads[lane];
        if (cell === laneEnd[lane] || !isEven[cell]) continue;
        let harm = pass === 0 ? 0 : harms[spares];
        for (let at = linesAt.starts[cell]; at < linesAt.starts[cell + 1]; at++)
          if ((states[linesAt.items[at]] & obstacles) === 0) harm++;
        harms[spares++] = harm;
      }
      this.moveSpares(pass === 0 ? 1 : -1);
    }
    for (let taken = 0; taken < spares; taken++) {
      let most = 0;
      for (let at = 1; at < spares; at++) if (harms[at] > harms[most]) most = at;
      if ((taken & 1) === 0) bound += harms[most];
      harms[most] = -1;
    }
    return bound < goal ? bound : UNDECIDED;
  }

  /**
   * Counts the spare cells as odd (1), or as even again (-1). They are the even cells that can be played at once.
   * When the mover takes one, the follower takes another.
   */
  private moveSpares(direction: 1 | -1): void {
    const { heads, states, geometry } = this.board;
    const { linesAt, laneEnd, isEven } = geometry;
    const change = direction * (ODD_CELL - EVEN_CELL);
    for (let lane = 0; lane < heads.length; lane++) {
      const cell = heads[lane];
      if (cell === laneEnd[lane] || !isEven[cell]) continue;
      for (let at = linesAt.starts[cell]; at < linesAt.starts[cell + 1]; at++) states[linesAt.items[at]] += change;
    }
  }
}
