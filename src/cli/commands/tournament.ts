import { type Command, InvalidArgumentError, Option } from "commander";
import { MAX_CONCURRENCY } from "../../../protocol/limits.js";
import { fromOption } from "../game-files.js";
import {
  analysisTimeOption,
  bankOption,
  moveTimeOption,
  rulesOption,
  tokenOption,
  wakeTimeOption,
  wholeNumber,
} from "../options.js";
import type { TournamentFlags } from "../tournament/flags.js";

const HELP = `
A BOT is URL, name=URL, or a house bot: random, greedy, minimax, mcts, perfect.
The same command with the same --out resumes a tournament, or extends it to more games or bots.
Exit status: 0 done, 1 failed or incomplete, 2 wrong usage; with --sprt also 3 rejected, 4 undecided.

Examples:
  c4arena tournament mine=http://127.0.0.1:8000 greedy minimax
  c4arena tournament --bots class.csv --games 4 --out week-1
  c4arena tournament new=http://127.0.0.1:8001 old=http://127.0.0.1:8000 --sprt 0,20`;

function eloBounds(text: string): [number, number] {
  const bounds = /^([+-]?[\d.]+), ?([+-]?[\d.]+)$/.exec(text.trim());
  if (!bounds) throw new InvalidArgumentError("Give two Elo bounds, such as 0,20.");
  return [Number(bounds[1]), Number(bounds[2])];
}

export function register(program: Command): void {
  program
    .command("tournament")
    .description("play a round-robin, a gauntlet or an SPRT")
    .argument("[bots...]")
    .option("--bots <file>", "a CSV file with name and url columns")
    .addOption(rulesOption())
    .option("--games <n>", "games per pairing, an even number (default: 10)", wholeNumber(2, 10_000_000))
    .addOption(moveTimeOption())
    .addOption(bankOption())
    .addOption(wakeTimeOption())
    .addOption(
      new Option("--on-down <what>", "for a bot that is down (default: stop)").choices(["stop", "skip", "forfeit"]),
    )
    .option("--concurrency <n>", "games that each bot plays at once (default: 1)", wholeNumber(1, MAX_CONCURRENCY))
    .option("--openings <which>", "none, random, balanced or a file of games (default: balanced on 7x6, else random)")
    .addOption(fromOption("with a file of openings: how plain numbers count"))
    .option("--seed <seed>", "decides the openings (default: drawn and stored)")
    .addOption(analysisTimeOption())
    .option("--gauntlet", "the first bot plays each of the others, who do not meet")
    .option("--sprt <elo0,elo1>", "test the first of two bots until the answer is known", eloBounds)
    .option("--out <dir>", "the results folder (default: a new one under c4arena-results/)")
    .option("--fresh", "set the results in --out aside, and start again")
    .option("--server <url>", "play in this arena, between bots named as they are there")
    .addOption(tokenOption())
    .option("--json", "print one JSON document instead of tables")
    .addHelpText("after", HELP)
    .action(async (bots: string[], flags: TournamentFlags, command: Command) => {
      const given = (flag: string): boolean => command.getOptionValueSource(flag) === "cli";
      if (flags.server === undefined) await (await import("../tournament/local.js")).playHere(bots, flags);
      else await (await import("../tournament/remote.js")).playThere(bots, flags, flags.server, given);
    });
}
