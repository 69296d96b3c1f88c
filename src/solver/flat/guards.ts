import type { Bitboard } from "./bitboard.js";
import type { Layout } from "./layout.js";
import type { Lines } from "./lines.js";

/**
 * Proofs without search that the mover cannot win soon. Its rival, the defender, plans to spoil each of its lines:
 *
 * - with a pair, two playable cells of the line: if the mover takes one, the defender takes the other;
 * - with a guard, a higher cell of the line: the defender takes it as soon as it is playable, and never plays
 *   right below it. A guard on the defender's own threat also spoils all lines above it;
 * - or by coming first. The defender answers any other stone on top if it may, so the mover gets most cells only
 *   after the defender has the cell below, and a line of such cells only after the defender has the line below.
 *
 * The mover then gets no line until the defender is stuck, with only cells below guards to play in. The cells that
 * are still free at that time bound the score. Call it through `specialise`.
 */
export function guardsOf(parts: Layout & Bitboard & Lines) {
  const { CONNECT, BOARD_LO, BOARD_HI, EVEN, ODD, WORDS } = parts;
  const { cellLo, cellHi, lowestCell, landing, up, down, over, count, hasSeveral } = parts;
  const { upright, findLines, findStarted, sets, lineCells, through } = parts;
  /** More than any number of cells. */
  const UNPROVEN = 256;
  /** A plan that takes more steps than this to find costs more than it saves. */
  const MAX_STEPS = 20;

  /** The position being judged, as two halves each: stones, free cells, the defender's threats and the mover's. */
  const known = new Int32Array(new ArrayBuffer(60));
  const MOVER = 0;
  const DEFENDER = 2;
  const FREE = 4;
  const PLAYABLE = 6;
  const THREATS = 8;
  const DANGER = 10;
  /** The number of free cells, how many may be left when the defender is stuck, and the steps still allowed. */
  const LEFT = 12;
  const ALLOWED = 13;
  const STEPS = 14;
  /** Where `sets` holds the lines that the mover can get, that come too late, and that are half done. */
  const OPEN = 0;
  const TOO_LATE = WORDS;
  const HALF_DONE = 2 * WORDS;
  /** The lines that a plan's pairs spoil, for each number of pairs. */
  const pairedLines = new Int32Array(new ArrayBuffer(4 * WORDS * (MAX_STEPS + 1)));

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

  /** Non-zero if the mover can stack a line in one half, from stones that the plan does not answer on top. */
  function stacks(half: number, guards: number, paired: number): number {
    const taken = known[PLAYABLE + half] | up(paired);
    return upright(known[MOVER + half] | taken | (up(taken) & down(guards)));
  }

  /** The cells of one half that the mover can have only after the defender has the cell below. */
  const preceded = (half: number, guards: number, paired: number): number =>
    up(known[DEFENDER + half] | guards) | (up(known[FREE + half] & ~paired) & ~down(guards));

  /** The cells of one half that the mover has or can get. */
  function attainable(half: number, guards: number, late: number): number {
    const own = known[THREATS + half];
    return known[MOVER + half] | (known[FREE + half] & ~(guards | over(guards & own) | (up(own) & late)));
  }

  /** A line that a plan does not spoil, or -1. Those nearest to completion leave the least choice, so they come first. */
  function nextLine(at: number, guardsLo: number, guardsHi: number, pairedLo: number, pairedHi: number): number {
    const lateLo = preceded(0, guardsLo, pairedLo);
    const lateHi = preceded(1, guardsHi, pairedHi);
    findLines(attainable(0, guardsLo, lateLo), attainable(1, guardsHi, lateHi), OPEN);
    findLines(lateLo, lateHi, TOO_LATE);
    let line = -1;
    for (let word = 0; word < WORDS; word++) {
      const open = sets[OPEN + word] & ~(sets[TOO_LATE + word] | pairedLines[at + word]);
      const urgent = open & sets[HALF_DONE + word];
      if (urgent !== 0) return 32 * word + 31 - Math.clz32(urgent);
      if (open !== 0) line = 32 * word + 31 - Math.clz32(open);
    }
    return line;
  }

  /** The guards in one half that would spoil a line, and that need no cell which the plan already uses. */
  function choices(half: number, line: number, guards: number, paired: number): number {
    let spoiling = line;
    for (let rest = known[THREATS + half]; rest !== 0; rest &= rest - 1)
      if ((over(rest & (0 - rest)) & line) !== 0) spoiling |= rest & (0 - rest);
    return spoiling & ~(known[PLAYABLE + half] | up(guards | paired) | down(guards));
  }

  /** Adds to a plan until it spoils all lines. Returns the most cells that it may leave free, or UNPROVEN. */
  function complete(at: number, guardsLo: number, guardsHi: number, pairedLo: number, pairedHi: number): number {
    if ((stacks(0, guardsLo, pairedLo) | stacks(1, guardsHi, pairedHi)) !== 0) return UNPROVEN;
    const line = nextLine(at, guardsLo, guardsHi, pairedLo, pairedHi);
    if (line < 0) return freeWhenStuck(guardsLo, guardsHi);
    if (--known[STEPS] < 0) return UNPROVEN;
    const lineLo = lineCells[2 * line] & known[FREE];
    const lineHi = lineCells[2 * line + 1] & known[FREE + 1];

    const unusedLo = lineLo & known[PLAYABLE] & ~(pairedLo | down(guardsLo));
    const unusedHi = lineHi & known[PLAYABLE + 1] & ~(pairedHi | down(guardsHi));
    if (hasSeveral(unusedLo, unusedHi)) {
      const one = lowestCell(unusedLo, unusedHi);
      const other = lowestCell(unusedLo ^ cellLo(one), unusedHi ^ cellHi(one));
      for (let word = 0; word < WORDS; word++)
        pairedLines[at + WORDS + word] =
          pairedLines[at + word] | (through[64 * word + one] & through[64 * word + other]);
      const bothLo = cellLo(one) | cellLo(other);
      const bothHi = cellHi(one) | cellHi(other);
      const free = complete(at + WORDS, guardsLo, guardsHi, pairedLo | bothLo, pairedHi | bothHi);
      if (free !== UNPROVEN) return free;
    }

    let restLo = choices(0, lineLo, guardsLo, pairedLo);
    let restHi = choices(1, lineHi, guardsHi, pairedHi);
    while ((restLo | restHi) !== 0) {
      const cell = lowestCell(restLo, restHi);
      const guardLo = cellLo(cell);
      const guardHi = cellHi(cell);
      restLo ^= guardLo;
      restHi ^= guardHi;
      if (freeWhenStuck(guardsLo | guardLo, guardsHi | guardHi) > known[ALLOWED]) continue;
      const free = complete(at, guardsLo | guardLo, guardsHi | guardHi, pairedLo, pairedHi);
      if (free !== UNPROVEN) return free;
    }
    return UNPROVEN;
  }

  /** Prepares `guardedScore` with what a defender's moves have in common. The mover's `goal` is 1 or more. */
  function faceMover(lo: number, hi: number, threatsLo: number, threatsHi: number, left: number, goal: number): void {
    known[MOVER] = lo;
    known[MOVER + 1] = hi;
    known[DANGER] = threatsLo;
    known[DANGER + 1] = threatsHi;
    known[LEFT] = left;
    known[ALLOWED] = 2 * goal - 1;
    findStarted(lo, hi, HALF_DONE - WORDS);
  }

  /** An upper bound on the score of a mover who cannot win at once, if it is below the goal. `own` is the defender's threats. */
  function guardedScore(allLo: number, allHi: number, ownLo: number, ownHi: number): number {
    const freeLo = BOARD_LO ^ allLo;
    const freeHi = BOARD_HI ^ allHi;
    known[THREATS] = ownLo;
    known[THREATS + 1] = ownHi;
    // The mover's threats leave no choice, and many plans fail on them alone.
    const guardsLo = known[DANGER] & freeLo & ~over(ownLo);
    const guardsHi = known[DANGER + 1] & freeHi & ~over(ownHi);
    if (((guardsLo & down(guardsLo)) | (guardsHi & down(guardsHi))) !== 0) return UNPROVEN;
    if (freeWhenStuck(guardsLo, guardsHi) > known[ALLOWED]) return UNPROVEN;

    known[DEFENDER] = known[MOVER] ^ allLo;
    known[DEFENDER + 1] = known[MOVER + 1] ^ allHi;
    known[FREE] = freeLo;
    known[FREE + 1] = freeHi;
    known[PLAYABLE] = landing(allLo) & freeLo;
    known[PLAYABLE + 1] = landing(allHi) & freeHi;
    known[STEPS] = MAX_STEPS;
    return complete(0, guardsLo, guardsHi, 0, 0) >> 1;
  }

  // The plans let the mover put two stones on top of each other, so they are no use against lines of two.
  return { faceMover, guardedScore: CONNECT > 2 ? guardedScore : (): number => UNPROVEN };
}

export type Guards = ReturnType<typeof guardsOf>;
