import type { Bitboard } from "./bitboard.js";
import type { Layout } from "./layout.js";
import type { Lines } from "./lines.js";

/**
 * Proofs without search. The player who just moved (the follower) answers every stone with one on
 * top of it, and so gets every second free cell of each column. A column that does not divide into
 * such pairs has a spare cell at the bottom; when the leader takes one, the follower takes another.
 * If that leaves the leader no line, or only lines that the follower's come before, the follower
 * cannot lose. Call it through `specialise`.
 */
export function followUpOf(parts: Layout & Bitboard & Lines) {
  const { HEIGHT, CONNECT, SPLIT, BOARD_LO, BOARD_HI, BOTTOM, EVEN, ODD, WORDS } = parts;
  const { columnOf, landing, over, count, upright, findLines, sets, firstCell, step, above } = parts;
  /** The score of a strategy that proves nothing. */
  const UNPROVEN = -64;
  /** The ways to share out more spare cells than this take longer than a search. */
  const MAX_SPARES = 8;
  /** Where `sets` holds each side's lines. */
  const LEADER = 0;
  const OWN = WORDS;

  /** The position being judged: its free cells. */
  const free = new Int32Array(new ArrayBuffer(8));

  /** Whether each of the leader's lines in one word lies above all free cells of one of the follower's lines. */
  function undercuts(word: number): boolean {
    let left = sets[LEADER + word];
    for (let own = 0; own < WORDS && left !== 0; own++) {
      for (let rest = sets[OWN + own]; rest !== 0 && left !== 0; rest &= rest - 1) {
        const line = 32 * own + 31 - Math.clz32(rest & (0 - rest));
        let late = left;
        for (let far = 0, cell = firstCell[line]; far < CONNECT; far++, cell += step[line]) {
          const taken = ((cell < SPLIT ? free[0] >> cell : free[1] >> (cell - SPLIT)) & 1) - 1;
          late &= above[64 * word + cell] | taken;
        }
        left ^= late;
      }
    }
    return left === 0;
  }

  /** Whether the follower has a line whose last stone must leave enough cells above it to score `goal`. */
  function winsEarly(lo: number, hi: number, goal: number): boolean {
    const lowRows = Math.imul(BOTTOM, (1 << Math.max(0, HEIGHT + 2 - 2 * goal)) - 1);
    return findLines(lo & (lowRows | ~free[0]), hi & (lowRows | ~free[1]), OWN) !== 0;
  }

  /** Whether the follower reaches `goal` (0 or more) if the two sides end up with these cells. */
  function holds(lo: number, hi: number, leaderLo: number, leaderHi: number, goal: number): boolean {
    if ((upright(leaderLo) | upright(leaderHi)) !== 0) return false;
    // Most failures are lines too low for any of the follower's to come first.
    if (findLines(leaderLo & ~over(lo & free[0]), leaderHi & ~over(hi & free[1]), LEADER) !== 0) return false;
    if (goal > 1 && !winsEarly(lo, hi, goal)) return false;
    const contested = findLines(leaderLo, leaderHi, LEADER) !== 0;
    if (!contested && goal === 0) return true;
    if (findLines(lo, hi, OWN) === 0) return false;
    for (let word = 0; word < WORDS; word++) if (!undercuts(word)) return false;
    return true;
  }

  /** Plays out the spare cells: whichever the leader takes, some other must reach the goal. */
  function shareSpares(
    lo: number,
    hi: number,
    leaderLo: number,
    leaderHi: number,
    spareLo: number,
    spareHi: number,
    goal: number,
  ): boolean {
    if (holds(lo, hi, leaderLo | spareLo, leaderHi | spareHi, goal)) return true;
    const spares = count(spareLo) + count(spareHi);
    if (spares === 0 || spares > MAX_SPARES) return false;
    // Most failures show at once: some spare cell is too much to lose, even if the follower got all the others.
    for (let restLo = spareLo, restHi = spareHi; (restLo | restHi) !== 0; ) {
      const takenLo = restLo & (0 - restLo);
      const takenHi = takenLo === 0 ? restHi & (0 - restHi) : 0;
      restLo ^= takenLo;
      restHi ^= takenHi;
      const ownLo = lo | (spareLo ^ takenLo);
      if (!holds(ownLo, hi | (spareHi ^ takenHi), leaderLo | takenLo, leaderHi | takenHi, goal)) return false;
    }
    if (spares === 2) return true;
    for (let restLo = spareLo, restHi = spareHi; (restLo | restHi) !== 0; ) {
      const takenLo = restLo & (0 - restLo);
      const takenHi = takenLo === 0 ? restHi & (0 - restHi) : 0;
      restLo ^= takenLo;
      restHi ^= takenHi;
      let optionsLo = spareLo ^ takenLo;
      let optionsHi = spareHi ^ takenHi;
      for (;;) {
        if ((optionsLo | optionsHi) === 0) return false;
        const replyLo = optionsLo & (0 - optionsLo);
        const replyHi = replyLo === 0 ? optionsHi & (0 - optionsHi) : 0;
        const answered = shareSpares(
          lo | replyLo,
          hi | replyHi,
          leaderLo | takenLo,
          leaderHi | takenHi,
          spareLo ^ takenLo ^ replyLo,
          spareHi ^ takenHi ^ replyHi,
          goal,
        );
        if (answered) break;
        optionsLo ^= replyLo;
        optionsHi ^= replyHi;
      }
    }
    return true;
  }

  /**
   * Whether following up proves a score of at least `goal` (0 or more) for the owner of `lo` and `hi`,
   * who has just moved and claims the free cells in `rowsLo` and `rowsHi` that are not playable.
   */
  function claims(
    lo: number,
    hi: number,
    allLo: number,
    allHi: number,
    rowsLo: number,
    rowsHi: number,
    goal: number,
  ): boolean {
    const freeLo = BOARD_LO ^ allLo;
    const freeHi = BOARD_HI ^ allHi;
    const ownLo = lo | (rowsLo & freeLo);
    const ownHi = hi | (rowsHi & freeHi);
    const leaderLo = BOARD_LO ^ ownLo;
    const leaderHi = BOARD_HI ^ ownHi;
    free[0] = freeLo;
    free[1] = freeHi;
    // Most positions fail even if the follower got every spare cell.
    if (!holds(ownLo, ownHi, leaderLo, leaderHi, goal)) return false;
    const spareLo = landing(allLo) & ownLo;
    const spareHi = landing(allHi) & ownHi;
    return shareSpares(ownLo ^ spareLo, ownHi ^ spareHi, leaderLo, leaderHi, spareLo, spareHi, goal);
  }

  /** What a proven win is worth: the game ends before the cells above the follower's claimed threats are filled. */
  const winningScore = (claimedLo: number, claimedHi: number): number =>
    1 + ((count(over(claimedLo)) + count(over(claimedHi))) >> 1);

  /** Turns one column's claim around: the odd rows up to a threat, and all that lies above it. */
  function claimUpTo(threat: number): number {
    const column = (-1 >>> (32 - HEIGHT)) << (HEIGHT * columnOf(31 - Math.clz32(threat)));
    return (EVEN & ~column) | (column & (ODD | (0 - threat)));
  }

  /**
   * A score of at least `goal` that a player who has left an odd number of cells gets from a threat in an odd row.
   * Claiming the odd rows of its column makes the spare cells even in number.
   */
  function oddThreatScore(
    lo: number,
    hi: number,
    allLo: number,
    allHi: number,
    waitingLo: number,
    waitingHi: number,
    goal: number,
  ): number {
    for (let restLo = waitingLo & ODD, restHi = waitingHi & ODD; (restLo | restHi) !== 0; ) {
      const threatLo = restLo & (0 - restLo);
      const threatHi = threatLo === 0 ? restHi & (0 - restHi) : 0;
      restLo ^= threatLo;
      restHi ^= threatHi;
      const rowsLo = threatLo === 0 ? EVEN : claimUpTo(threatLo);
      const rowsHi = threatHi === 0 ? EVEN : claimUpTo(threatHi);
      const score = goal > 1 ? winningScore(waitingLo & rowsLo, waitingHi & rowsHi) : 1;
      if (score >= goal && claims(lo, hi, allLo, allHi, rowsLo, rowsHi, 1)) return score;
    }
    return UNPROVEN;
  }

  /**
   * A score of at least `goal` that a player who has left an even number of cells gets by claiming the even rows.
   * If that wins at all, it is worth at least `worth`.
   */
  function evenRowsScore(lo: number, hi: number, allLo: number, allHi: number, worth: number, goal: number): number {
    if (goal === 0) return claims(lo, hi, allLo, allHi, EVEN, EVEN, 0) ? 0 : UNPROVEN;
    return claims(lo, hi, allLo, allHi, EVEN, EVEN, worth >= goal ? 1 : goal) ? Math.max(worth, goal) : UNPROVEN;
  }

  return { winningScore, evenRowsScore, oddThreatScore };
}

export type FollowUp = ReturnType<typeof followUpOf>;
