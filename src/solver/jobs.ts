import type { GameRecord } from "../../protocol/record.js";
import { Position } from "../game/position.js";
import { positionAfter } from "../notation/read-position.js";
import type { Counting } from "../notation/stones.js";
import { type AnalyseOptions, analyseGame } from "./analyse.js";
import { type MoveScore, type SolveOptions, solve, solveMoves } from "./solve.js";

/** How to solve positions that are given as text. The limits hold for each position. */
export interface PositionOptions extends SolveOptions {
  rules?: string;
  /** How plain numbers count. */
  from?: Counting;
  /** Score each legal move too. */
  all?: boolean;
}

export interface Solution {
  /** The mover's score, or undefined if the limits ran out. */
  score: number | undefined;
  /** Each legal move's score, if `all` was asked for. */
  moves?: MoveScore[];
}

/** Moves as text, or a game that has been read. */
type Moves = string | Pick<GameRecord, "rules" | "moves">;

function solvePosition(input: Moves, options: PositionOptions): Solution {
  const position =
    typeof input === "string"
      ? positionAfter(input, options.rules, options.from)
      : Position.after(input.rules, input.moves);
  const score = solve(position, options);
  return options.all ? { score, moves: solveMoves(position, options) } : { score };
}

/** What each kind of job takes and gives. Only `shouldStop` cannot cross to a thread. */
export interface JobTypes {
  solve: { input: Moves; options: PositionOptions; output: Solution };
  analyse: { input: GameRecord; options: AnalyseOptions; output: GameRecord };
}
export type JobKind = keyof JobTypes;

export interface Jobs<Kind extends JobKind> {
  kind: Kind;
  inputs: JobTypes[Kind]["input"][];
  options: JobTypes[Kind]["options"];
}

const JOBS: {
  [Kind in JobKind]: (input: JobTypes[Kind]["input"], options: JobTypes[Kind]["options"]) => JobTypes[Kind]["output"];
} = { solve: solvePosition, analyse: analyseGame };

export const runJobs = <Kind extends JobKind>({ kind, inputs, options }: Jobs<Kind>): JobTypes[Kind]["output"][] =>
  inputs.map((input) => JOBS[kind](input, options));
