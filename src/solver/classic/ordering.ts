import * as bits from "./bitboard.js";
import * as lines from "./lines.js";
import * as fitted from "./weights.js";

// V8 folds a module's own constants into its code, but loads imported ones on every use.
const { BOTTOM_LO, BOTTOM_HI, BOARD_LO, BOARD_HI, ODD_LO, ODD_HI, cellLo, cellHi, columnOfCell } = bits;
const { flatLines, slantLines, flatThrough, slantThrough } = lines;
const { WEIGHTS, LATE_STONES } = fitted;

/** The rows that have two more above them. */
const LOW_ROWS = BOTTOM_LO * 0b1111;

const TRAITS = Object.keys(WEIGHTS);
const indexOf = (trait: keyof typeof WEIGHTS): number => TRAITS.indexOf(trait);
/** In `WEIGHTS` the other rows follow the first, and the other columns the centre. */
const FIRST_ROW = indexOf("row1");
const CENTRE_COLUMN = indexOf("centreColumn");
/** Threats that the move leaves, by row. One right above the rival's is never reached, and does not count. */
const ODD_THREATS = indexOf("oddThreats");
const EVEN_THREATS = indexOf("evenThreats");
/** Threats one and two cells above a playable cell, right above another, and anywhere above the rival's. */
const THREATS_ONE_UP = indexOf("threatsOneUp");
const THREATS_TWO_UP = indexOf("threatsTwoUp");
const STACKED_THREATS = indexOf("stackedThreats");
const SHADOWED_THREATS = indexOf("shadowedThreats");
const FORCING = indexOf("forcing");
const WASTES_THREAT = indexOf("wastesThreat");
const UNDER_OWN_THREAT = indexOf("underOwnThreat");
const UNDER_RIVAL_THREAT = indexOf("underRivalThreat");
const ON_OWN_STONE = indexOf("onOwnStone");
/** Open lines through the cell: with a stone, with two, or aligned with the rows that following up gives. */
const OWN_STARTED = indexOf("ownStarted");
const OWN_ALIGNED = indexOf("ownAligned");
const RIVAL_STARTED = indexOf("rivalStarted");
const RIVAL_HALF_DONE = indexOf("rivalHalfDone");
const RIVAL_ALIGNED = indexOf("rivalAligned");
const RIVAL_ALIGNED_HALF_DONE = indexOf("rivalAlignedHalfDone");

/** For each of the eight situations, 64 places: the traits' weights, and what each cell's row and column add. */
const weights = new Int32Array(8 * 64);
const cellWeights = new Int32Array(8 * 64);
for (let situation = 0; situation < 8; situation++) {
  const at = situation * 64;
  const sumOf = ([base, ...extras]: number[]): number =>
    extras.reduce((sum, extra, bit) => sum + extra * ((situation >> bit) & 1), base);
  weights.set(Object.values(WEIGHTS).map(sumOf), at);
  for (let cell = 0; cell < 49; cell++) {
    cellWeights[at + cell] =
      weights[at + FIRST_ROW + (cell % 7)] + weights[at + CENTRE_COLUMN + Math.abs(columnOfCell(cell) - 3)];
  }
}

const ONES = new Uint8Array(1 << 14);
for (let i = 1; i < ONES.length; i++) ONES[i] = ONES[i >> 1] + (i & 1);
const count = (half: number): number => ONES[half & 0x3fff] + ONES[(half >> 14) & 0x3fff];
/** All bits set if the set has any cell, else none. */
const ifAny = (cells: number): number => (0 - cells) >> 31;

/** Where the weights for a position begin. */
export const situationOf = (stones: number, goal: number): number =>
  ((stones & 1) | (goal > 0 ? 2 : 0) | (stones >= LATE_STONES ? 4 : 0)) << 6;

/** Rates a move by its cell and by the threats of both sides after it. */
export function rateThreats(
  at: number,
  cell: number,
  lo: number,
  hi: number,
  allLo: number,
  allHi: number,
  madeLo: number,
  madeHi: number,
  dangerLo: number,
  dangerHi: number,
): number {
  const moveLo = cellLo(cell);
  const moveHi = cellHi(cell);
  const aboveLo = (BOARD_LO + moveLo) ^ BOARD_LO;
  const aboveHi = (BOARD_HI + moveHi) ^ BOARD_HI;
  const plain =
    cellWeights[at + cell] +
    (weights[at + UNDER_RIVAL_THREAT] & ifAny((dangerLo & aboveLo) | (dangerHi & aboveHi))) +
    (weights[at + ON_OWN_STONE] & ifAny((lo & (moveLo >> 1)) | (hi & (moveHi >> 1))));
  if ((madeLo | madeHi) === 0) return plain;
  const playLo = allLo + moveLo + BOTTOM_LO;
  const playHi = allHi + moveHi + BOTTOM_HI;
  const liveLo = madeLo & ~(dangerLo << 1);
  const liveHi = madeHi & ~(dangerHi << 1);
  // Folding the halves into one may lose a threat from the count, which a mere rating can afford.
  const live = liveLo | (liveHi << 7);
  const shadowLo = (BOARD_LO + BOTTOM_LO - dangerLo) ^ dangerLo;
  const shadowHi = (BOARD_HI + BOTTOM_HI - dangerHi) ^ dangerHi;
  return (
    plain +
    Math.imul(weights[at + ODD_THREATS], count(live & ODD_LO)) +
    Math.imul(weights[at + EVEN_THREATS], count(live & ~ODD_LO)) +
    Math.imul(weights[at + THREATS_ONE_UP], count(((liveLo >> 1) & playLo) | (((liveHi >> 1) & playHi) << 7))) +
    Math.imul(
      weights[at + THREATS_TWO_UP],
      count(((liveLo >> 2) & playLo & LOW_ROWS) | (((liveHi >> 2) & playHi & LOW_ROWS) << 7)),
    ) +
    (weights[at + STACKED_THREATS] & ifAny((liveLo & (liveLo >> 1)) | (liveHi & (liveHi >> 1)))) +
    Math.imul(weights[at + SHADOWED_THREATS], count((liveLo & shadowLo) | ((liveHi & shadowHi) << 7))) +
    (weights[at + FORCING] & ifAny((madeLo & playLo) | (madeHi & playHi))) +
    (weights[at + WASTES_THREAT] & ifAny((madeLo & (moveLo << 1)) | (madeHi & (moveHi << 1)))) +
    (weights[at + UNDER_OWN_THREAT] & ifAny((liveLo & aboveLo) | (liveHi & aboveHi)))
  );
}

/** Sets of lines in the position last surveyed, each as its flat ones and its slanting ones. */
const survey = bits.scratchWords(12);
const RISING = BOTTOM_LO * 0b000111;
const FALLING = BOTTOM_LO * 0b111000;

/** Notes one side's lines that are still open and have a stone, have two, or are aligned. */
function surveySide(
  at: number,
  lo: number,
  hi: number,
  rivalLo: number,
  rivalHi: number,
  dueLo: number,
  dueHi: number,
): void {
  const flat = flatLines(BOARD_LO ^ rivalLo, BOARD_HI ^ rivalHi);
  const slant = slantLines(BOARD_LO ^ rivalLo, BOARD_HI ^ rivalHi);
  let b = (lo >> 7) | (hi << 21);
  let c = (lo >> 14) | (hi << 14);
  let d = (lo >> 21) | (hi << 7);
  survey[at] = flat & (lo | b | c | d);
  survey[at + 2] = flat & ((lo & b) | (c & d) | ((lo | b) & (c | d)));
  b = ((b >> 1) & RISING) | ((b << 1) & FALLING);
  c = ((c >> 2) & RISING) | ((c << 2) & FALLING);
  d = ((d >> 3) & RISING) | ((d << 3) & FALLING);
  survey[at + 1] = slant & (lo | b | c | d);
  survey[at + 3] = slant & ((lo & b) | (c & d) | ((lo | b) & (c | d)));
  survey[at + 4] = flat & flatLines(lo | dueLo, hi | dueHi);
  survey[at + 5] = slant & slantLines(lo | dueLo, hi | dueHi);
}

/** Prepares `rateLines` for the moves of a position. */
export function surveyLines(lo: number, hi: number, allLo: number, allHi: number, stones: number): void {
  const playLo = (allLo + BOTTOM_LO) & BOARD_LO;
  const playHi = (allHi + BOTTOM_HI) & BOARD_HI;
  const rowsLo = ODD_LO << (stones & 1);
  const rowsHi = ODD_HI << (stones & 1);
  surveySide(0, lo, hi, lo ^ allLo, hi ^ allHi, playLo | rowsLo, playHi | rowsHi);
  surveySide(6, lo ^ allLo, hi ^ allHi, lo, hi, playLo | (BOARD_LO ^ rowsLo), playHi | (BOARD_HI ^ rowsHi));
}

/** Rates a move by the lines that it serves and spoils. */
export function rateLines(at: number, cell: number): number {
  const flat = flatThrough[cell];
  const slant = slantThrough[cell];
  // The flat lines move to the unused seventh row, so that one word holds both kinds.
  const lift = 6 - cell + 7 * columnOfCell(cell);
  const halfDone = ((survey[8] & flat) << lift) | (survey[9] & slant);
  const aligned = ((survey[10] & flat) << lift) | (survey[11] & slant);
  return (
    Math.imul(weights[at + OWN_STARTED], count(((survey[0] & flat) << lift) | (survey[1] & slant))) +
    Math.imul(weights[at + OWN_ALIGNED], count(((survey[4] & flat) << lift) | (survey[5] & slant))) +
    Math.imul(weights[at + RIVAL_STARTED], count(((survey[6] & flat) << lift) | (survey[7] & slant))) +
    Math.imul(weights[at + RIVAL_HALF_DONE], count(halfDone)) +
    Math.imul(weights[at + RIVAL_ALIGNED], count(aligned)) +
    Math.imul(weights[at + RIVAL_ALIGNED_HALF_DONE], count(aligned & halfDone))
  );
}
