import * as bits from "./bitboard.js";
import * as lines from "./lines.js";

/*
 * Proofs without search. The player who just moved (the follower) answers every stone with one on
 * top of it, and so gets every second free cell of each column. A column that does not divide into
 * such pairs has a spare cell at the bottom; when the leader takes one, the follower takes another.
 * If that leaves the leader no line, or only lines that the follower's come before, the follower
 * cannot lose.
 */

// V8 folds a module's own constants into its code, but loads imported ones on every use.
const { BOARD_LO, BOARD_HI, BOTTOM_LO, BOTTOM_HI, ODD_LO, ODD_HI, columnOfCell, countBits } = bits;
const { flatLines, slantLines, uprightLines, slantStep, flatAbove, slantAbove } = lines;
/** The second, fourth and sixth rows. */
const EVEN_LO = ODD_LO << 1;
const EVEN_HI = ODD_HI << 1;

/** The score of a strategy that proves nothing. */
export const UNPROVEN = -64;

/** The position being judged: its free cells. */
const free = bits.scratchWords(2);

/** Whether each of the leader's lines lies above all free cells of one of the follower's lines. */
function undercuts(ownFlat: number, ownSlant: number, flat: number, slant: number): boolean {
  let flatLeft = flat;
  let slantLeft = slant;
  let flatRest = ownFlat;
  let slantRest = ownSlant;
  while ((flatRest | slantRest) !== 0) {
    let cell: number;
    let step = 7;
    if (flatRest !== 0) {
      cell = 31 - Math.clz32(flatRest);
      flatRest ^= 1 << cell;
    } else {
      cell = 31 - Math.clz32(slantRest);
      slantRest ^= 1 << cell;
      step = slantStep(cell);
    }
    let lateFlat = -1;
    let lateSlant = -1;
    for (let i = 0; i < 4; i++, cell += step) {
      const taken = ((cell < 28 ? free[0] >> cell : free[1] >> (cell - 28)) & 1) - 1;
      lateFlat &= flatAbove[cell] | taken;
      lateSlant &= slantAbove[cell] | taken;
    }
    flatLeft &= ~lateFlat;
    slantLeft &= ~lateSlant;
    if ((flatLeft | slantLeft) === 0) return true;
  }
  return false;
}

/** The follower's result if the two sides end up with these cells: 1, 0 or nothing. */
function judge(lo: number, hi: number, leaderLo: number, leaderHi: number): number {
  if ((uprightLines(leaderLo) | uprightLines(leaderHi)) !== 0) return UNPROVEN;
  const flat = flatLines(leaderLo, leaderHi);
  const slant = slantLines(leaderLo, leaderHi);
  const ownFlat = flatLines(lo, hi);
  const ownSlant = slantLines(lo, hi);
  if ((ownFlat | ownSlant) === 0) return (flat | slant) === 0 ? 0 : UNPROVEN;
  return (flat | slant) === 0 || undercuts(ownFlat, ownSlant, flat, slant) ? 1 : UNPROVEN;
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
  if (judge(lo, hi, leaderLo | spareLo, leaderHi | spareHi) >= goal) return true;
  if ((spareLo | spareHi) === 0) return false;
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
      const holds = shareSpares(
        lo | replyLo,
        hi | replyHi,
        leaderLo | takenLo,
        leaderHi | takenHi,
        spareLo ^ takenLo ^ replyLo,
        spareHi ^ takenHi ^ replyHi,
        goal,
      );
      if (holds) break;
      optionsLo ^= replyLo;
      optionsHi ^= replyHi;
    }
  }
  return true;
}

/**
 * Whether following up proves a score of at least `goal` (0 or 1) for the owner of `lo` and `hi`,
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
  const spareLo = (allLo + BOTTOM_LO) & rowsLo;
  const spareHi = (allHi + BOTTOM_HI) & rowsHi;
  const leaderLo = BOARD_LO ^ ownLo;
  const leaderHi = BOARD_HI ^ ownHi;
  free[0] = freeLo;
  free[1] = freeHi;
  // Most positions fail even if the follower got every spare cell.
  if (judge(ownLo, ownHi, leaderLo, leaderHi) < goal) return false;
  return shareSpares(ownLo ^ spareLo, ownHi ^ spareHi, leaderLo, leaderHi, spareLo, spareHi, goal);
}

/** What a proven win is worth: the game ends before the cells above the follower's claimed threats are filled. */
function winningScore(claimedLo: number, claimedHi: number): number {
  const aboveLo = ((BOARD_LO + BOTTOM_LO - claimedLo) ^ claimedLo) & BOARD_LO;
  const aboveHi = ((BOARD_HI + BOTTOM_HI - claimedHi) ^ claimedHi) & BOARD_HI;
  return 1 + ((countBits(aboveLo) + countBits(aboveHi)) >> 1);
}

/** A score of at least `goal` that the second player, who has just moved, gets by claiming the even rows. */
export function evenRowsScore(
  lo: number,
  hi: number,
  allLo: number,
  allHi: number,
  threatsLo: number,
  threatsHi: number,
  goal: number,
): number {
  if (goal <= 1) {
    const least = goal > 0 ? 1 : 0;
    return claims(lo, hi, allLo, allHi, EVEN_LO, EVEN_HI, least) ? least : UNPROVEN;
  }
  const score = winningScore(threatsLo & EVEN_LO & ~(allLo + BOTTOM_LO), threatsHi & EVEN_HI & ~(allHi + BOTTOM_HI));
  return score >= goal && claims(lo, hi, allLo, allHi, EVEN_LO, EVEN_HI, 1) ? score : UNPROVEN;
}

/** Turns one column's claim around: the odd rows up to a threat, and all that lies above it. */
function claimUpTo(threat: number, evenRows: number): number {
  const floor = 7 * columnOfCell(31 - Math.clz32(threat));
  return (evenRows & ~(63 << floor)) | (0b010101 << floor) | ((63 << floor) & (0 - threat));
}

/**
 * A score of at least `goal` that the first player, who has just moved, gets from a threat in the third or
 * fifth row. Claiming the odd rows of its column makes the spare cells even in number.
 */
export function oddThreatScore(
  lo: number,
  hi: number,
  allLo: number,
  allHi: number,
  threatsLo: number,
  threatsHi: number,
  goal: number,
): number {
  const waitingLo = threatsLo & ~(allLo + BOTTOM_LO);
  const waitingHi = threatsHi & ~(allHi + BOTTOM_HI);
  for (let restLo = waitingLo & ODD_LO, restHi = waitingHi & ODD_HI; (restLo | restHi) !== 0; ) {
    const threatLo = restLo & (0 - restLo);
    const threatHi = threatLo === 0 ? restHi & (0 - restHi) : 0;
    restLo ^= threatLo;
    restHi ^= threatHi;
    const rowsLo = threatLo === 0 ? EVEN_LO : claimUpTo(threatLo, EVEN_LO);
    const rowsHi = threatHi === 0 ? EVEN_HI : claimUpTo(threatHi, EVEN_HI);
    const score = goal > 1 ? winningScore(waitingLo & rowsLo, waitingHi & rowsHi) : 1;
    if (score >= goal && claims(lo, hi, allLo, allHi, rowsLo, rowsHi, 1)) return score;
  }
  return UNPROVEN;
}
