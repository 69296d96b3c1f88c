import type { Command } from "commander";
import { MAX_CONCURRENCY } from "../../../protocol/limits.js";
import type { CheckFlags } from "../check/run.js";
import { fromOption } from "../game-files.js";
import {
  analysisTimeOption,
  bankOption,
  moveTimeOption,
  rulesOption,
  wakeTimeOption,
  wholeNumber,
} from "../options.js";
import { addProgramOptions, PROGRAM_HELP } from "../program-options.js";

const HELP = `
The bot is URL, name=URL, or a house bot: random, greedy, minimax, mcts, perfect.
${PROGRAM_HELP}
Exit status: 0 if it follows the protocol, however weakly it plays; 1 if it does not, or if it
errs again in one of the --positions; 2 wrong usage.

Examples:
  c4arena check http://127.0.0.1:8000
  c4arena check http://127.0.0.1:8000 --rules 3d --concurrency 4
  c4arena check http://127.0.0.1:8000 --positions week-1/games.c4n --player mine`;

export function register(program: Command): void {
  addProgramOptions(program.command("check"))
    .description("test a bot: protocol, reply times and skill")
    .argument("<bot>")
    .addOption(rulesOption())
    .addOption(moveTimeOption())
    .addOption(bankOption())
    .addOption(wakeTimeOption())
    .option(
      "--concurrency <n>",
      "test that it can play this many games at once (default: 1)",
      wholeNumber(1, MAX_CONCURRENCY),
    )
    .option("--quick", "make at most 25 requests, for a bot that costs money")
    .option("--secret <secret>", "sign the requests with this whsec_… secret")
    .option("--seed <seed>", "decides the positions (default: drawn and shown)")
    .option("--positions <file>", "ask about the blunders and misjudged positions in these games instead; - is stdin")
    .option("--player <name>", "with --positions: only this player's blunders")
    .addOption(fromOption("with --positions: how plain numbers count"))
    .addOption(analysisTimeOption())
    .option("--json", "print the report as one JSON document")
    .addHelpText("after", HELP)
    .action(async (bot: string, flags: CheckFlags) => {
      await (await import("../check/run.js")).runCheck(bot, flags);
    });
}
