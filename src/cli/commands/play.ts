import type { Command } from "commander";
import { MAX_RETRIES } from "../../../protocol/limits.js";
import {
  analysisTimeOption,
  bankOption,
  moveTimeOption,
  rulesOption,
  wakeTimeOption,
  wholeNumber,
} from "../options.js";
import { addProgramOptions, PROGRAM_HELP } from "../program-options.js";
import type { PlayFlags } from "../show-game.js";

const HELP = `
Each side is URL, name=URL, a house bot (random, greedy, minimax, mcts, perfect) or human.
${PROGRAM_HELP}
The board is drawn on stderr and the transcript goes to stdout. A human has no clock.

Examples:
  c4arena play human minimax
  c4arena play mine=http://127.0.0.1:8000 greedy --rules 3d > game.c4n`;

export function register(program: Command): void {
  addProgramOptions(program.command("play"))
    .description("play one game in the terminal")
    .argument("<red>")
    .argument("<yellow>")
    .addOption(rulesOption())
    .addOption(moveTimeOption())
    .addOption(bankOption())
    .addOption(wakeTimeOption())
    .option("--retries <n>", "how often a refused reply is asked for again (default: 0)", wholeNumber(0, MAX_RETRIES))
    .addOption(analysisTimeOption())
    .option("--json", "print the game record instead of the transcript")
    .addHelpText("after", HELP)
    .action(async (red: string, yellow: string, flags: PlayFlags) => {
      await (await import("../show-game.js")).showGame([red, yellow], flags);
    });
}
