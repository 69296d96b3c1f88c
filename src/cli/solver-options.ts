import type { Command } from "commander";
import { wholeNumber } from "./options.js";

export interface SolverOptions {
  book: boolean;
  nodes?: number;
  threads?: number;
}

/** Adds the options that `solve` and `analyse` share. */
export const withSolverOptions = (command: Command, nodesHelp: string): Command =>
  command
    .option("--nodes <count>", nodesHelp, wholeNumber(1, Number.MAX_SAFE_INTEGER))
    .option("--threads <count>", "how many threads to search with (default: one for each core)", wholeNumber(1, 256))
    .option("--no-book", "search 7x6 openings instead of looking them up");
