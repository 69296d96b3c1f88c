import * as bits from "./bitboard.js";

/*
 * Proofs without search. The player who just moved (the follower) answers every stone with one on
 * top of it, and so gets every second free cell of each column. A column that does not divide into
 * such pairs has a spare cell at the bottom; when the leader takes one, the follower takes another.
 * If that leaves the leader no line, or only lines that the follower's come before, the follower
 * cannot lose.
 */

// V8 folds a module's own constants into its code, but loads imported ones on every use.
const { BOARD_LO, BOARD_HI, BOTTOM_LO, BOTTOM_HI } = bits;
/** The second, fourth and sixth rows. */
const EVEN_LO = BOTTOM_LO * 0b101010;
const EVEN_HI = BOTTOM_HI * 0b101010;

/** What `followUp` returns when the strategy proves nothing. */
export const UNPROVEN = -64;
const NOTHING = UNPROVEN;

/** Horizontal lines within a set of cells, each marked at its left end. */
export function flatLines(lo: number, hi: number): number {
  return lo & ((lo >> 7) | (hi << 21)) & ((lo >> 14) | (hi << 14)) & ((lo >> 21) | (hi << 7));
}

/** Diagonals, marked at their left end: rising ones start in rows 0 to 2, falling ones above. */
export function slantLines(lo: number, hi: number): number {
  const rising = ((lo >> 8) | (hi << 20)) & ((lo >> 16) | (hi << 12)) & ((lo >> 24) | (hi << 4));
  const falling = ((lo >> 6) | (hi << 22)) & ((lo >> 12) | (hi << 16)) & ((lo >> 18) | (hi << 10));
  return lo & (rising | falling);
}

function uprightLines(half: number): number {
  const pairs = half & (half >> 1);
  return pairs & (pairs >> 2);
}

/** Whether a set of cells holds a line. */
export function holdsLine(lo: number, hi: number): boolean {
  return (flatLines(lo, hi) | slantLines(lo, hi) | uprightLines(lo) | uprightLines(hi)) !== 0;
}

const slantStep = (start: number): number => (start % 7 < 3 ? 8 : 6);

/** For each cell, the lines that pass higher up through its column. */
const flatAbove = new Int32Array(64);
const slantAbove = new Int32Array(64);
for (let start = 0; start < 28; start++) {
  if (start % 7 === 6) continue;
  for (let i = 0; i < 4; i++) {
    const floor = start - (start % 7) + 7 * i;
    for (let cell = floor; cell < start + 7 * i; cell++) flatAbove[cell] |= 1 << start;
    for (let cell = floor; cell < start + slantStep(start) * i; cell++) slantAbove[cell] |= 1 << start;
  }
}

/** The position being judged: its free cells. */
const free = new Int32Array(2);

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
  if ((uprightLines(leaderLo) | uprightLines(leaderHi)) !== 0) return NOTHING;
  const flat = flatLines(leaderLo, leaderHi);
  const slant = slantLines(leaderLo, leaderHi);
  const ownFlat = flatLines(lo, hi);
  const ownSlant = slantLines(lo, hi);
  if ((ownFlat | ownSlant) === 0) return (flat | slant) === 0 ? 0 : NOTHING;
  return (flat | slant) === 0 || undercuts(ownFlat, ownSlant, flat, slant) ? 1 : NOTHING;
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

/** Whether the second player, who has just moved, scores `goal` by claiming the even rows. */
export function evenRowsHold(lo: number, hi: number, allLo: number, allHi: number, goal: number): boolean {
  return claims(lo, hi, allLo, allHi, EVEN_LO, EVEN_HI, goal);
}

/** Turns one column's claim around: the odd rows up to a threat, and all that lies above it. */
function claimUpTo(threat: number, evenRows: number): number {
  const cell = 31 - Math.clz32(threat);
  const floor = cell - (cell % 7);
  return (evenRows & ~(63 << floor)) | (0b010101 << floor) | ((63 << floor) & (0 - threat));
}

/**
 * Whether the first player, who has just moved, wins through a threat in the third or fifth row.
 * Claiming the odd rows of its column makes the spare cells even in number.
 */
export function oddThreatWins(
  lo: number,
  hi: number,
  allLo: number,
  allHi: number,
  threatsLo: number,
  threatsHi: number,
): boolean {
  for (let rest = threatsLo & (EVEN_LO >> 1) & ~(allLo + BOTTOM_LO); rest !== 0; rest &= rest - 1)
    if (claims(lo, hi, allLo, allHi, claimUpTo(rest & (0 - rest), EVEN_LO), EVEN_HI, 1)) return true;
  for (let rest = threatsHi & (EVEN_HI >> 1) & ~(allHi + BOTTOM_HI); rest !== 0; rest &= rest - 1)
    if (claims(lo, hi, allLo, allHi, EVEN_LO, claimUpTo(rest & (0 - rest), EVEN_HI), 1)) return true;
  return false;
}
