import * as bits from "./bitboard.js";
import * as fu from "./follow-up.js";

const { BOTTOM_LO, BOTTOM_HI, BOARD_LO, BOARD_HI, cellLo, cellHi, columnOfCell } = bits;
const { flatLines, slantLines } = fu;
const ODD_LO = BOTTOM_LO * 0b010101;
const ODD_HI = BOTTOM_HI * 0b010101;
export const P = new Int32Array(64 * 5);
P[7] = 23;
P[8] = 30;
// 0 lineCount, 1-6 rows, 7-9 columns, 10-14 threat rows 1..5, 15 stack, 16 abovePlayable, 17 forcing, 18 wasted, 19 ownInCol, 20 oppInCol, 21 oppTwoAbove, 22 onOwn, 23 shadowed
// 24 ownAlive 25 own1 26 ownGood 27 ownGood1 28 opp1 29 opp2 30 oppGood 31 oppGood1; above: 32 opp2 33 oppAlive 34 oppGood 35 own2 36 ownGood
const RED = [
  8, 0, -2, 24, 22, 48, 124, 0, 0, 0, 283, 355, 283, 355, 283, 30, 88, 59, -92, 133, 0, 0, -11, 0, 18, 26, 18, 0, 31,
  22, -8, 0, -42, 15, 4, -10, 9,
];
const YEL = [
  12, 0, 14, 22, 36, 44, 163, 0, 0, 0, 250, 289, 250, 289, 250, 117, 181, 162, -166, 100, -41, 0, 72, 0, 7, 46, 11, 0,
  33, 10, 46, 0, 19, 2, 60, -9, 2,
];
P.set(RED, 64);
P.set(YEL, 128);
P.set(RED, 192);
P.set(YEL, 256);
P[192] = 30;
P[256] = 30;
const W = P;
const lineCount = new Int32Array(64);
const F = new Int32Array(64),
  S = new Int32Array(64);
for (let start = 0; start < 28; start++) {
  if (start % 7 === 6) continue;
  for (let i = 0; i < 4; i++) {
    F[start + 7 * i] |= 1 << start;
    S[start + (start % 7 < 3 ? 8 : 6) * i] |= 1 << start;
    lineCount[start + 7 * i]++;
    lineCount[start + (start % 7 < 3 ? 8 : 6) * i]++;
  }
}
const cellW = new Int32Array(5 * 64),
  threatW = new Int32Array(5 * 64);
export function rebuild(): void {
  for (let o = 64; o < 320; o += 64)
    for (let i = 0; i < 64; i++) {
      const d = Math.abs(columnOfCell(i) - 3);
      cellW[o + i] = W[o] * lineCount[i] + W[o + 1 + (i % 7)] + (d ? W[o + 6 + d] : 0);
      let t = i & (i >> 1) ? W[o + 15] : 0;
      for (let r = 0; r < 6; r++) if ((i >> r) & 1) t += W[o + 9 + Math.max(r, 1)];
      threatW[o + i] = t;
    }
}
rebuild();
const ONES = new Uint8Array(1 << 14);
for (let i = 1; i < ONES.length; i++) ONES[i] = ONES[i >> 1] + (i & 1);
const ones = (x: number): number => ONES[x & 0x3fff] + ONES[(x >> 14) & 0x3fff];
const L = new Int32Array(32);
const UP = BOTTOM_LO * 7,
  DOWN = BOTTOM_LO * 56;
function side(o: number, lo: number, hi: number, oLo: number, oHi: number, goodLo: number, goodHi: number): void {
  const f = flatLines(BOARD_LO ^ oLo, BOARD_HI ^ oHi),
    s = slantLines(BOARD_LO ^ oLo, BOARD_HI ^ oHi);
  let b = (lo >> 7) | (hi << 21),
    c = (lo >> 14) | (hi << 14),
    d = (lo >> 21) | (hi << 7);
  L[o] = f;
  L[o + 1] = s;
  L[o + 2] = f & (lo | b | c | d);
  L[o + 4] = f & ((lo & b) | (c & d) | ((lo | b) & (c | d)));
  b = ((b >>> 1) & UP) | ((b << 1) & DOWN);
  c = ((c >>> 2) & UP) | ((c << 2) & DOWN);
  d = ((d >>> 3) & UP) | ((d << 3) & DOWN);
  L[o + 3] = s & (lo | b | c | d);
  L[o + 5] = s & ((lo & b) | (c & d) | ((lo | b) & (c | d)));
  L[o + 6] = f & flatLines(lo | goodLo, hi | goodHi);
  L[o + 7] = s & slantLines(lo | goodLo, hi | goodHi);
}
export function prepare(
  lo: number,
  hi: number,
  oLo: number,
  oHi: number,
  playLo: number,
  playHi: number,
  stones: number,
): void {
  const flip = stones & 1;
  side(0, lo, hi, oLo, oHi, playLo | (ODD_LO << flip), playHi | (ODD_HI << flip));
  side(8, oLo, oHi, lo, hi, playLo | (ODD_LO << (1 - flip)), playHi | (ODD_HI << (1 - flip)));
}
export function lines(cell: number, o: number): number {
  const f = F[cell],
    s = S[cell],
    g = F[cell + 1],
    t = S[cell + 1],
    k = 6 - (cell % 7),
    m = k - 1;
  const own1 = ((L[2] & f) << k) | (L[3] & s),
    ownGood = ((L[6] & f) << k) | (L[7] & s);
  const opp1 = ((L[10] & f) << k) | (L[11] & s),
    oppGood = ((L[14] & f) << k) | (L[15] & s);
  return (
    W[o + 24] * ones(((L[0] & f) << k) | (L[1] & s)) +
    W[o + 25] * ones(own1) +
    W[o + 26] * ones(ownGood) +
    W[o + 27] * ones(own1 & ownGood) +
    W[o + 28] * ones(opp1) +
    W[o + 29] * ones(((L[12] & f) << k) | (L[13] & s)) +
    W[o + 30] * ones(oppGood) +
    W[o + 31] * ones(opp1 & oppGood) +
    W[o + 32] * ones(((L[12] & g) << m) | (L[13] & t)) +
    W[o + 33] * ones(((L[8] & g) << m) | (L[9] & t)) +
    W[o + 34] * ones(((L[14] & g) << m) | (L[15] & t)) +
    W[o + 35] * ones(((L[4] & g) << m) | (L[5] & t)) +
    W[o + 36] * ones(((L[6] & g) << m) | (L[7] & t))
  );
}
const any = (x: number): number => (0 - x) >> 31;
export function rate(
  cell: number,
  tLo: number,
  tHi: number,
  oLo: number,
  oHi: number,
  playLo: number,
  playHi: number,
  o: number,
  lo: number,
  hi: number,
): number {
  const mLo = cellLo(cell),
    mHi = cellHi(cell);
  const nLo = playLo + mLo,
    nHi = playHi + mHi;
  const uLo = tLo & ~(oLo << 1),
    uHi = tHi & ~(oHi << 1);
  const u = uLo | (uHi << 7);
  const colLo = (BOARD_LO + mLo) ^ BOARD_LO,
    colHi = (BOARD_HI + mHi) ^ BOARD_HI;
  return (
    cellW[o + cell] +
    threatW[o + (u & 63)] +
    threatW[o + ((u >> 7) & 63)] +
    threatW[o + ((u >> 14) & 63)] +
    threatW[o + ((u >> 21) & 63)] +
    W[o + 16] * ones((uLo & (nLo << 1)) | ((uHi & (nHi << 1)) << 7)) +
    (W[o + 17] & any((tLo & nLo) | (tHi & nHi))) +
    (W[o + 18] & any((tLo & (mLo << 1)) | (tHi & (mHi << 1)))) +
    (W[o + 19] & any((tLo & colLo) | (tHi & colHi))) +
    (W[o + 20] & any((oLo & colLo) | (oHi & colHi))) +
    (W[o + 21] & any((oLo & colLo & (mLo << 2)) | (oHi & colHi & (mHi << 2)))) +
    (W[o + 22] & any((lo & (mLo >> 1)) | (hi & (mHi >> 1)))) +
    W[o + 23] * ones((uLo & ((BOARD_LO + BOTTOM_LO - oLo) ^ oLo)) | ((uHi & ((BOARD_HI + BOTTOM_HI - oHi) ^ oHi)) << 7))
  );
}
export const weights = new Int16Array(1);
