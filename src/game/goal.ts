import type { Rules } from "./rules.js";
import type { BoardEnding, Outcome } from "./types.js";

/** Says how a game is won. */
export interface Goal {
  /** +1 if owning a line is good, −1 if it is bad. Searches use it to value lines. */
  readonly lineValue: 1 | -1;
  /** Whether the first line ends the game. If not, lines are counted on the full board. */
  readonly lineEnds: boolean;
  /** The outcome, given how many lines each colour has; null while play goes on. */
  judge(redLines: number, yellowLines: number, full: boolean): Outcome | null;
}

const outcomes = (termination: BoardEnding): Outcome[] =>
  ([0, 1, 2] as const).map((winner) => Object.freeze({ winner, termination }));

const BY_LINE = outcomes("line");
const BY_SCORE = outcomes("score");
const [FULL_BOARD] = outcomes("full-board");
export const [STONE_LIMIT] = outcomes("stone-limit");

const ahead = (redLead: number): number => (redLead > 0 ? 1 : redLead < 0 ? 2 : 0);

const firstLine = (lineValue: 1 | -1): Goal => ({
  lineValue,
  lineEnds: true,
  judge: (red, yellow, full) =>
    red !== yellow ? BY_LINE[ahead((red - yellow) * lineValue)] : full ? FULL_BOARD : null,
});

const mostLines: Goal = {
  lineValue: 1,
  lineEnds: false,
  judge: (red, yellow, full) => (full ? BY_SCORE[ahead(red - yellow)] : null),
};

export const GOALS: Record<Rules["goal"], Goal> = { connect: firstLine(1), anti: firstLine(-1), threes: mostLines };
