import type * as history from "../history.js";
import type { Weights } from "../weights.js";
import type { Bitboard } from "./bitboard.js";
import type { Layout } from "./layout.js";
import type { Lines } from "./lines.js";

/**
 * Rates moves by a weighted sum of their traits. A trait has four weights: a base, and what is added to that if the
 * mover leaves an even number of cells, if it is trying to prove a win, and with at most `LATE_CELLS` left.
 * Call it through `specialise`.
 */
export function orderingOf(parts: Layout & Bitboard & Lines & typeof history & { TRAITS: string[] }) {
  const { WIDTH, HEIGHT, CELLS, BOARD_LO, BOARD_HI, EVEN, ODD, WORDS, TRAITS } = parts;
  const { cellLo, cellHi, columnOf, landing, up, down, over, count, ifAny } = parts;
  const { findLines, findStarted, sets, through, weighRecord, rewarded } = parts;

  /** From here on a move's lines say too little to be worth counting. */
  const LATE_CELLS = 19;
  const indexOf = (trait: string): number => TRAITS.indexOf(trait);
  /** The other rows follow the first, and the other columns the centre. */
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
  /** The same for the cell above, which the move gives the rival. */
  const GIVES_OWN_STARTED = indexOf("givesOwnStarted");
  const GIVES_OWN_HALF_DONE = indexOf("givesOwnHalfDone");
  const GIVES_RIVAL_STARTED = indexOf("givesRivalStarted");
  const GIVES_RIVAL_HALF_DONE = indexOf("givesRivalHalfDone");
  const GIVES_RIVAL_ALIGNED = indexOf("givesRivalAligned");
  const HISTORY = indexOf("history");

  /** For each of the eight situations, 64 places: the traits' weights, and what each cell's row and column add. */
  const weights = new Int32Array(8 * 64);
  const cellWeights = new Int32Array(8 * 64);
  /** The history of each cell, for each of the two movers. */
  const records = new Int32Array(2 * 64);

  function useWeights(given: Weights): void {
    records.fill(0);
    for (let situation = 0; situation < 8; situation++) {
      const at = situation * 64;
      const sumOf = ([base, ...extras]: number[]): number =>
        extras.reduce((sum, extra, bit) => sum + extra * ((situation >> bit) & 1), base);
      weights.set(
        TRAITS.map((trait) => sumOf(given[trait])),
        at,
      );
      for (let cell = 0; cell < CELLS; cell++) {
        const fromTop = HEIGHT - 1 - (cell % HEIGHT);
        const fromEdge = Math.min(columnOf(cell), WIDTH - 1 - columnOf(cell));
        cellWeights[at + cell] =
          weights[at + FIRST_ROW + 5 - Math.min(fromTop, 4 + (fromTop & 1))] +
          weights[at + CENTRE_COLUMN + 3 - Math.min(fromEdge, 3)];
      }
    }
  }

  /** Where the weights for a position with so many free cells begin. */
  const situationOf = (left: number, goal: number): number =>
    ((left & 1) | (goal > 0 ? 2 : 0) | (left <= LATE_CELLS ? 4 : 0)) << 6;

  /** Folding the halves into one may lose a threat from the count, which a mere rating can afford. */
  const countBoth = (lo: number, hi: number): number => count(lo | hi);

  /** Rates a move by its cell and by the threats of both sides after it. */
  function rateThreats(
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
    const aboveLo = over(moveLo);
    const aboveHi = over(moveHi);
    const plain =
      cellWeights[at + cell] +
      weighRecord(records[(at & 64) + cell], weights[at + HISTORY]) +
      (weights[at + UNDER_RIVAL_THREAT] & ifAny((dangerLo & aboveLo) | (dangerHi & aboveHi))) +
      (weights[at + ON_OWN_STONE] & ifAny((lo & down(moveLo)) | (hi & down(moveHi))));
    if ((madeLo | madeHi) === 0) return plain;
    const playLo = landing(allLo | moveLo);
    const playHi = landing(allHi | moveHi);
    const liveLo = madeLo & ~up(dangerLo);
    const liveHi = madeHi & ~up(dangerHi);
    const underLo = down(liveLo);
    const underHi = down(liveHi);
    return (
      plain +
      Math.imul(weights[at + ODD_THREATS], countBoth(liveLo & ODD, liveHi & ODD)) +
      Math.imul(weights[at + EVEN_THREATS], countBoth(liveLo & EVEN, liveHi & EVEN)) +
      Math.imul(weights[at + THREATS_ONE_UP], countBoth(underLo & playLo, underHi & playHi)) +
      Math.imul(weights[at + THREATS_TWO_UP], countBoth(underLo & up(playLo), underHi & up(playHi))) +
      (weights[at + STACKED_THREATS] & ifAny((liveLo & underLo) | (liveHi & underHi))) +
      Math.imul(weights[at + SHADOWED_THREATS], countBoth(liveLo & over(dangerLo), liveHi & over(dangerHi))) +
      (weights[at + FORCING] & ifAny((madeLo & playLo) | (madeHi & playHi))) +
      (weights[at + WASTES_THREAT] & ifAny((madeLo & up(moveLo)) | (madeHi & up(moveHi)))) +
      (weights[at + UNDER_OWN_THREAT] & ifAny((liveLo & aboveLo) | (liveHi & aboveHi)))
    );
  }

  /** Where `sets` holds each side's lines in the position last surveyed, and which kinds of them. */
  const OWN = 2 * WORDS;
  const RIVAL = 6 * WORDS;
  const OPEN = 0;
  const STARTED = WORDS;
  const HALF_DONE = 2 * WORDS;
  const ALIGNED = 3 * WORDS;

  function surveySide(
    at: number,
    lo: number,
    hi: number,
    freeLo: number,
    freeHi: number,
    dueLo: number,
    dueHi: number,
  ) {
    findLines(lo | freeLo, hi | freeHi, at + OPEN);
    findStarted(lo, hi, at + STARTED);
    findLines(lo | (freeLo & dueLo), hi | (freeHi & dueHi), at + ALIGNED);
  }

  /** Prepares `rateLines` for the moves of a position. */
  function surveyLines(lo: number, hi: number, allLo: number, allHi: number, left: number): void {
    const playLo = landing(allLo);
    const playHi = landing(allHi);
    const rows = left & 1 ? EVEN : ODD;
    surveySide(OWN, lo, hi, BOARD_LO ^ allLo, BOARD_HI ^ allHi, playLo | rows, playHi | rows);
    surveySide(RIVAL, lo ^ allLo, hi ^ allHi, BOARD_LO ^ allLo, BOARD_HI ^ allHi, playLo | ~rows, playHi | ~rows);
  }

  /** Rates a move by the lines that it serves and spoils. */
  function rateLines(at: number, cell: number): number {
    let rating = 0;
    for (let word = 0; word < WORDS; word++) {
      const own = sets[OWN + OPEN + word] & through[64 * word + cell];
      const rival = sets[RIVAL + OPEN + word] & through[64 * word + cell];
      if ((own | rival) === 0) continue;
      const halfDone = rival & sets[RIVAL + HALF_DONE + word];
      const aligned = rival & sets[RIVAL + ALIGNED + word];
      rating +=
        Math.imul(weights[at + OWN_STARTED], count(own & sets[OWN + STARTED + word])) +
        Math.imul(weights[at + OWN_ALIGNED], count(own & sets[OWN + ALIGNED + word])) +
        Math.imul(weights[at + RIVAL_STARTED], count(rival & sets[RIVAL + STARTED + word])) +
        Math.imul(weights[at + RIVAL_HALF_DONE], count(halfDone)) +
        Math.imul(weights[at + RIVAL_ALIGNED], count(aligned)) +
        Math.imul(weights[at + RIVAL_ALIGNED_HALF_DONE], count(aligned & halfDone));
    }
    for (let word = 0; word < WORDS && columnOf(cell + 1) === columnOf(cell); word++) {
      const own = sets[OWN + OPEN + word] & through[64 * word + cell + 1];
      const rival = sets[RIVAL + OPEN + word] & through[64 * word + cell + 1];
      if ((own | rival) === 0) continue;
      rating +=
        Math.imul(weights[at + GIVES_OWN_STARTED], count(own & sets[OWN + STARTED + word])) +
        Math.imul(weights[at + GIVES_OWN_HALF_DONE], count(own & sets[OWN + HALF_DONE + word])) +
        Math.imul(weights[at + GIVES_RIVAL_STARTED], count(rival & sets[RIVAL + STARTED + word])) +
        Math.imul(weights[at + GIVES_RIVAL_HALF_DONE], count(rival & sets[RIVAL + HALF_DONE + word])) +
        Math.imul(weights[at + GIVES_RIVAL_ALIGNED], count(rival & sets[RIVAL + ALIGNED + word]));
    }
    return rating;
  }

  function reward(cell: number, left: number, reached: boolean): void {
    const at = ((left & 1) << 6) + cell;
    records[at] = rewarded(records[at], reached);
  }

  return { LATE_CELLS, useWeights, reward, situationOf, rateThreats, surveyLines, rateLines };
}

export type Ordering = ReturnType<typeof orderingOf>;
