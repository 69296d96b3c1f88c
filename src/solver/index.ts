export { positionAfter } from "../notation/read-position.js";
export { type AccuracyCount, accuracyOf } from "./accuracy.js";
export { type AnalyseOptions, analyseGame } from "./analyse.js";
export { type BestMoveLimits, bestMove } from "./best-move.js";
export type { Limits } from "./budget.js";
export { isTheoreticalDraw, type MoveScore, type SolveOptions, solve, solveMoves } from "./solve.js";
