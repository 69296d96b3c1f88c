import type { Bitboard } from "./bitboard.js";
import type { Layout } from "./layout.js";
import type { Lines } from "./lines.js";

/**
 * Proofs without search that the mover cannot win soon. Its rival, the defender, spoils each of its lines in advance:
 *
 * - with a pair, two playable cells of the line: if the mover takes one, the defender takes the other;
 * - or with a guard, a higher cell of the line: the defender takes it as soon as it is playable, and never plays
 *   right below it. A guard on the defender's own threat also spoils all lines above it.
 *
 * Any other stone it answers on top if it may, and else anywhere. The mover gets no line until the defender is stuck,
 * with only cells below guards to play in. The cells that are then still free bound the score.
 * Call it through `specialise`.
 */
export function guardsOf(parts: Layout & Bitboard & Lines) {
  const { CONNECT, BOARD_LO, BOARD_HI, EVEN, ODD, WORDS } = parts;
  const { cellLo, cellHi, lowestCell, landing, up, down, over, count, hasSeveral } = parts;
  const { upright, findThreats, findLines, findStarted, threats, sets, lineCells, through, above } = parts;
  /** More than any number of cells. */
  const UNPROVEN = 256;
  /** A plan that takes more steps than this to find costs more than it saves. */
  const MAX_STEPS = 40;

  /** The position being judged: the mover's stones, the free cells, the playable ones and the defender's threats. */
  const known = new Int32Array(new ArrayBuffer(44));
  const MOVER = 0;
  const FREE = 2;
  const PLAYABLE = 4;
  const THREATS = 6;
  /** The free cells in number, how many may be left when the defender is stuck, and the steps still allowed. */
  const LEFT = 8;
  const ALLOWED = 9;
  const STEPS = 10;
  /** Where `sets` holds the lines that are half done. */
  const HALF_DONE = 2 * WORDS;
  /** The lines that are not yet spoilt, after each step of a plan. */
  const unspoilt = new Int32Array(new ArrayBuffer(4 * WORDS * (MAX_STEPS + 2)));

  /** The fewest cells of one half, odd in number, that the mover can get filled by playing below guards. */
  function oddFilling(guards: number, own: number): number {
    const reachable = guards & ~over(guards & own);
    let least = UNPROVEN;
    for (let rest = guards & ~over(guards); rest !== 0; rest &= rest - 1) {
      const guard = rest & (0 - rest);
      const higher = over(guard);
      const next = reachable & higher & ((guard & ODD) !== 0 ? EVEN : ODD);
      if (next !== 0) least = Math.min(least, Math.clz32(guard) - Math.clz32(next & (0 - next)));
      else if ((guard & ODD) !== 0 && (guards & own & (guard | higher)) === 0)
        least = Math.min(least, count(higher) + 2);
    }
    return least;
  }

  /** The most cells that can be free when the defender is stuck, or 0 if it never is. */
  function freeWhenStuck(guardsLo: number, guardsHi: number): number {
    const belowLo = down(guardsLo);
    const belowHi = down(guardsHi);
    const cells = count(belowLo | over(belowLo)) + count(belowHi | over(belowHi));
    if (((cells ^ known[LEFT]) & 1) === 1) return cells;
    // It would be the mover who runs out of moves, so it must first change whose turn that is.
    if (((guardsLo | guardsHi) & ODD) === 0) return 0;
    const filled = Math.min(oddFilling(guardsLo, known[THREATS]), oddFilling(guardsHi, known[THREATS + 1]));
    return Math.max(0, cells - filled);
  }

  /** Non-zero if a plan lets the mover stack a line: neither a paired cell nor one two below a guard is covered. */
  function stacks(half: number, guards: number, paired: number): number {
    const taken = known[PLAYABLE + half] | up(paired);
    return upright(known[MOVER + half] | taken | (up(taken) & down(guards)));
  }

  /** The next line to spoil, or -1. Those nearest to completion leave the least choice, so they come first. */
  function nextLine(at: number): number {
    let line = -1;
    for (let word = 0; word < WORDS; word++) {
      const urgent = unspoilt[at + word] & sets[HALF_DONE + word];
      if (urgent !== 0) return 32 * word + 31 - Math.clz32(urgent);
      if (unspoilt[at + word] !== 0) line = 32 * word + 31 - Math.clz32(unspoilt[at + word]);
    }
    return line;
  }

  /** Carries the unspoilt lines on to the next step, except those that a guard spoils. */
  function spoil(from: number, to: number, cell: number): void {
    const own = ((cellLo(cell) & known[THREATS]) | (cellHi(cell) & known[THREATS + 1])) !== 0 ? -1 : 0;
    for (let word = 0; word < WORDS; word++)
      unspoilt[to + word] = unspoilt[from + word] & ~(through[64 * word + cell] | (above[64 * word + cell] & own));
  }

  /** Adds to a plan until it spoils all lines. Returns the cells that it may leave free, or UNPROVEN. */
  function complete(at: number, guardsLo: number, guardsHi: number, pairedLo: number, pairedHi: number): number {
    if ((stacks(0, guardsLo, pairedLo) | stacks(1, guardsHi, pairedHi)) !== 0) return UNPROVEN;
    const line = nextLine(at);
    if (line < 0) return freeWhenStuck(guardsLo, guardsHi);
    if (--known[STEPS] < 0) return UNPROVEN;
    const lineLo = lineCells[2 * line] & known[FREE];
    const lineHi = lineCells[2 * line + 1] & known[FREE + 1];

    const lowLo = lineLo & known[PLAYABLE] & ~pairedLo & ~down(guardsLo);
    const lowHi = lineHi & known[PLAYABLE + 1] & ~pairedHi & ~down(guardsHi);
    if (hasSeveral(lowLo, lowHi)) {
      const one = lowestCell(lowLo, lowHi);
      const other = lowestCell(lowLo ^ cellLo(one), lowHi ^ cellHi(one));
      for (let word = 0; word < WORDS; word++)
        unspoilt[at + WORDS + word] = unspoilt[at + word] & ~(through[64 * word + one] & through[64 * word + other]);
      const bothLo = cellLo(one) | cellLo(other);
      const bothHi = cellHi(one) | cellHi(other);
      const free = complete(at + WORDS, guardsLo, guardsHi, pairedLo | bothLo, pairedHi | bothHi);
      if (free !== UNPROVEN) return free;
    }

    let restLo = choices(0, lineLo, guardsLo, pairedLo);
    let restHi = choices(1, lineHi, guardsHi, pairedHi);
    while ((restLo | restHi) !== 0) {
      const cell = lowestCell(restLo, restHi);
      restLo ^= cellLo(cell);
      restHi ^= cellHi(cell);
      if (freeWhenStuck(guardsLo | cellLo(cell), guardsHi | cellHi(cell)) > known[ALLOWED]) continue;
      spoil(at, at + WORDS, cell);
      const free = complete(at + WORDS, guardsLo | cellLo(cell), guardsHi | cellHi(cell), pairedLo, pairedHi);
      if (free !== UNPROVEN) return free;
    }
    return UNPROVEN;
  }

  /** The guards in one half that would spoil a line, and that need no cell which the plan has a use for. */
  function choices(half: number, line: number, guards: number, paired: number): number {
    let spoiling = line;
    for (let rest = known[THREATS + half]; rest !== 0; rest &= rest - 1)
      if ((over(rest & (0 - rest)) & line) !== 0) spoiling |= rest & (0 - rest);
    return spoiling & ~(known[PLAYABLE + half] | up(guards | paired) | down(guards));
  }

  /** An upper bound below `goal` (1 or more) on the score of a mover who cannot win at once, or else `goal` or more. */
  function guardedScore(
    lo: number,
    hi: number,
    allLo: number,
    allHi: number,
    dangerLo: number,
    dangerHi: number,
    left: number,
    goal: number,
  ): number {
    // With lines of two, any two stones on top of each other would win.
    if (CONNECT < 3) return goal;
    const freeLo = BOARD_LO ^ allLo;
    const freeHi = BOARD_HI ^ allHi;
    known[THREATS] = dangerLo;
    known[THREATS + 1] = dangerHi;
    known[LEFT] = left;
    // The mover's threats leave no choice.
    findThreats(lo, hi);
    const guardsLo = threats[0] & freeLo & ~over(dangerLo);
    const guardsHi = threats[1] & freeHi & ~over(dangerHi);
    if (((guardsLo & down(guardsLo)) | (guardsHi & down(guardsHi))) !== 0) return goal;
    if (freeWhenStuck(guardsLo, guardsHi) >= 2 * goal) return goal;

    known[MOVER] = lo;
    known[MOVER + 1] = hi;
    known[FREE] = freeLo;
    known[FREE + 1] = freeHi;
    known[PLAYABLE] = landing(allLo) & freeLo;
    known[PLAYABLE + 1] = landing(allHi) & freeHi;
    known[ALLOWED] = 2 * goal - 1;
    known[STEPS] = MAX_STEPS;
    const closedLo = guardsLo | over(guardsLo & dangerLo);
    const closedHi = guardsHi | over(guardsHi & dangerHi);
    findLines(lo | (freeLo & ~closedLo), hi | (freeHi & ~closedHi), 0);
    findStarted(lo, hi, WORDS);
    for (let word = 0; word < WORDS; word++) unspoilt[word] = sets[word];
    return complete(0, guardsLo, guardsHi, 0, 0) >> 1;
  }

  return { guardedScore };
}

export type Guards = ReturnType<typeof guardsOf>;
