import type { Command } from "commander";
import { MAX_CONCURRENCY } from "../../../protocol/limits.js";
import { UsageError } from "../../support/errors.js";
import { fromOption } from "../game-files.js";
import { analysisTimeOption, startTime, tokenOption, wholeNumber } from "../options.js";
import { addProgramOptions, PROGRAM_HELP } from "../program-options.js";
import type { TournamentFlags } from "../tournament/flags.js";

const HELP = `
A BOT is URL, name=URL, or a house bot: random, greedy, minimax, mcts, perfect.
${PROGRAM_HELP}
--openings also takes a file of games.
The same command with the same --out resumes a tournament, or extends it to more games or bots.
Exit status: 0 done, 1 failed or incomplete, 2 wrong usage; with --sprt also 3 rejected, 4 undecided.

Examples:
  c4arena tournament mine=http://127.0.0.1:8000 greedy minimax
  c4arena tournament ./my-bot/bot.py greedy
  c4arena tournament --bots class.csv --games 4 --out week-1
  c4arena tournament --bots hand-ins --bots class.csv --format swiss --playoff 8 --on-down skip
  c4arena tournament new=http://127.0.0.1:8001 old=http://127.0.0.1:8000 --sprt 0,20`;

export async function register(program: Command, isAsked: boolean): Promise<void> {
  const command = program
    .command("tournament")
    .description("play a round-robin, a Swiss, a knockout, a gauntlet or an SPRT");
  // The settings need zod, which would double the time that the list of commands takes.
  if (isAsked) (await import("../tournament/setting-options.js")).addSettingOptions(command);
  addProgramOptions(command)
    .argument("[bots...]")
    .option(
      "--bots <path>",
      "a CSV class list with name and url columns, or a folder of hand-ins; give it twice for a folder and its class list",
      (path, paths: string[] = []) => [...paths, path],
    )
    .option("--trust-bots", "run hand-ins without the sandbox")
    .option("--concurrency <n>", "games that each bot plays at once (default: 1)", wholeNumber(1, MAX_CONCURRENCY))
    .addOption(fromOption("with a file of openings: how plain numbers count"))
    .addOption(analysisTimeOption())
    .option("--out <dir>", "the results folder (default: a new one under c4arena-results/)")
    .option("--fresh", "set the results in --out aside, and start again")
    .option("--server <url>", "play in this arena, between bots named as they are there")
    .addOption(tokenOption())
    .option("--start-at <time>", 'with --server: start at a time such as "2030-06-01 18:00", or in 10m', startTime)
    .option("--open", "with --start-at: let owners enter their bots until then")
    .option("--json", "print one JSON document instead of tables")
    .addHelpText("after", HELP)
    .action(async (bots: string[], flags: TournamentFlags) => {
      if (flags.server === undefined && (flags.startAt || flags.open))
        throw new UsageError("Only an arena keeps a start time and takes entries. Name one with --server.");
      if (flags.server === undefined) await (await import("../tournament/local.js")).playHere(bots, flags);
      else await (await import("../tournament/remote.js")).playThere(bots, flags, flags.server);
    });
}
