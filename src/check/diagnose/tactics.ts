import type { Position } from "../../game/position.js";
import type { Colour } from "../../game/types.js";
import type { Examiner } from "../examiner.js";
import { onLastStone, threatCells, winningCells } from "../positions/levels.js";
import { ownLines } from "../positions/playout.js";
import { puzzles, type Setter } from "../positions/puzzles.js";
import type { Diagnosis, Example, Finding, LevelScore } from "../report.js";
import { solves } from "../skill.js";
import { exampleOf } from "../trial.js";
import { TRANSPOSED, UPSIDE_DOWN } from "./misreadings.js";

/** A habit is reported after this many positions in a row, each with enough legal moves to rule out luck. */
const STREAK = 6;
const LEAST_MOVES = 4;
/** The tested cell must vary, so that a preference for one column is not mistaken for a habit. */
const MOST_IN_ONE_COLUMN = 2;

type Finder = (position: Position) => number[];

/** Tests whether the bot always plays the one cell that `find` names. If so, returns the last such position. */
async function habit(examiner: Examiner, name: string, find: Finder): Promise<Example | undefined> {
  const { rules, seed } = examiner.terms;
  const columns: number[] = [];
  const setter: Setter = (position) => {
    const cells = position.legalCells().length >= LEAST_MOVES ? find(position) : [];
    const uses = columns.filter((column) => column === cells[0] % position.shape.width).length;
    return cells.length === 1 && uses < MOST_IN_ONE_COLUMN ? cells : undefined;
  };
  for (const puzzle of puzzles(rules, `${seed}/${name}`, onLastStone(setter))) {
    if (!examiner.hasTime) break;
    const { position, right } = puzzle;
    const trial = await examiner.ask({ topic: "puzzle", position });
    if (!solves(trial, puzzle)) break;
    const wins = winningCells(position);
    if (columns.push(right[0] % position.shape.width) === STREAK)
      return exampleOf(trial, wins.length > 0 ? wins : undefined);
  }
  return undefined;
}

/** Applies `choose` only to positions in which `colour` can win and can block, but not with the same move. */
const whenWinOrBlock =
  (colour: Colour, choose: Finder): Finder =>
  (position) => {
    const wins = position.player === colour ? winningCells(position) : [];
    return wins.length > 0 && !threatCells(position).some((cell) => wins.includes(cell)) ? choose(position) : [];
  };

async function mixedUpColours(examiner: Examiner): Promise<[Diagnosis, Example] | undefined> {
  const [red, yellow] = [
    await habit(examiner, "red-blocks", whenWinOrBlock(1, threatCells)),
    await habit(examiner, "yellow-blocks", whenWinOrBlock(2, threatCells)),
  ];
  if (red && yellow) {
    const cause = "With a win on the board, the bot blocks the opponent instead.";
    const fix =
      "Look at every move for a win before looking for a block, and check that you is taken for its own colour.";
    return [{ code: "blocks-before-winning", cause, fix }, red];
  }
  const example = red ?? yellow;
  if (!example || !(await habit(examiner, "wins", whenWinOrBlock(red ? 2 : 1, winningCells)))) return undefined;
  const [real, assumed] = red ? ["Red", "Yellow"] : ["Yellow", "Red"];
  const cause = `The bot seems to ignore "you" and always play for ${assumed}: as ${real} it takes ${assumed}'s winning cell rather than its own.`;
  const fix = "Read the bot's colour from you in each request: 1 is Red, 2 is Yellow, and the opponent is 3 - you.";
  return [{ code: "ignores-you", cause, fix }, example];
}

/** For each misreading of the board, the cell where the bot believes that a stone lands, given the real cell. */
const MISREAD_LANDINGS: [Diagnosis, (column: number, row: number, height: number) => [column: number, row: number]][] =
  [
    [UPSIDE_DOWN, (column, _, height) => [column, height - 1]],
    [UPSIDE_DOWN, (column, row, height) => [column, height - 1 - row]],
    [TRANSPOSED, (column, row) => [row, column]],
  ];

async function misreadsBoard(examiner: Examiner): Promise<[Diagnosis, Example] | undefined> {
  for (const [at, [diagnosis, landing]] of MISREAD_LANDINGS.entries()) {
    const example = await habit(examiner, `mirage-${at}`, (position) => {
      const { shape } = position;
      const seeming = position.legalCells().filter((cell) => {
        const { column, row, slice } = shape.cellAt(cell);
        const imagined = shape.indexOf(...landing(column, row, shape.height), slice);
        return imagined >= 0 && ownLines(imagined, position) > 0;
      });
      return seeming.some((cell) => ownLines(cell, position) > 0) ? [] : seeming;
    });
    const cause = `${diagnosis.cause} It misses real wins, and plays moves that would win only on such a board.`;
    if (example) return [{ ...diagnosis, cause }, example];
  }
  return undefined;
}

/** Looks for a bug that explains missed wins in one. A bot that is merely weak gets no finding. */
export async function diagnoseTactics(examiner: Examiner, scores: LevelScore[]): Promise<Finding | undefined> {
  const wins = scores.find(({ level }) => level === "win-in-1");
  if (!wins) return undefined;
  const missesMany = 4 * wins.solved <= 3 * wins.asked;
  const found = (await mixedUpColours(examiner)) ?? (missesMany ? await misreadsBoard(examiner) : undefined);
  return found && { ...found[0], severity: "warning", example: found[1] };
}
