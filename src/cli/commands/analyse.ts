import type { Command } from "commander";
import { type GameFileOptions, pipeGames, withGameFileOptions } from "../game-files.js";
import { type SolverOptions, withSolverOptions } from "../solver-options.js";
import { tell } from "../terminal.js";

const EXAMPLES = `
# follows the turn from which a win can be forced, and ? a blunder, with the moves that would have held.
--to jsonl adds every move's value and best moves.

Examples:
  c4arena analyse games.c4n > analysed.c4n
  echo '1. 0 0 2. +1 +1 3. -1 **' | c4arena analyse -`;

async function analyse(files: string[], options: GameFileOptions & SolverOptions): Promise<void> {
  const { SolverRunner } = await import("../../solver/runner.js");
  const { book, nodes, threads } = options;
  const runner = new SolverRunner(threads);
  let partial = 0;
  try {
    await pipeGames(files, options, async function* (inputs) {
      for await (const game of runner.run({ kind: "analyse", inputs, options: { book, nodes } })) {
        if (game.analysis === "partial") partial++;
        yield game;
      }
    });
  } finally {
    await runner.close();
  }
  if (partial > 0) tell(`Games analysed only in part: ${partial}. A larger --nodes looks further.`);
}

export function register(program: Command): void {
  withSolverOptions(
    withGameFileOptions(program.command("analyse").alias("analyze")),
    "the most positions to search for each game (default: 200000000 on 7x6, else 1500000)",
  )
    .description("write games with # and the blunders marked by an exact solver")
    .addHelpText("after", EXAMPLES)
    .action(analyse);
}
