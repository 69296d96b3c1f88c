import type { GameRecord } from "../../../protocol/record.js";
import { checkBot } from "../../check/check-bot.js";
import { TOPICS } from "../../check/report.js";
import { readBotSpecs } from "../../players/bot-specs.js";
import { commandLineBot } from "../../players/command-line-bot.js";
import { InputError, UsageError } from "../../support/errors.js";
import { type From, readGameFile } from "../game-files.js";
import { liveDisplay } from "../live-display.js";
import { type ProgramFlags, programOptionsOf } from "../program-options.js";
import { printJson } from "../terminal.js";
import { withCurl } from "./show-example.js";
import { reportText } from "./show-report.js";

export interface CheckFlags extends ProgramFlags {
  rules: string;
  moveTime: number;
  bank: number;
  wakeTime?: number;
  concurrency?: number;
  secret?: string;
  seed?: string;
  positions?: string;
  player?: string;
  from?: From;
  analysisTime: number;
  quick?: boolean;
  json?: boolean;
}

const MAX_GAMES = 100_000;

async function readPositions({ positions, player, rules, from }: CheckFlags): Promise<GameRecord[] | undefined> {
  if (positions === undefined) {
    if (player === undefined && from === undefined) return undefined;
    throw new UsageError("--player and --from describe a file of games. Name it with --positions.");
  }
  const games: GameRecord[] = [];
  for await (const readings of readGameFile(positions, { rules, from })) {
    for (const { game, error } of readings) {
      // A regression test that skipped what it cannot read would pass for the wrong reason.
      if (error) throw new InputError(error.message);
      if (games.push(game) > MAX_GAMES)
        throw new InputError(`--positions takes up to ${MAX_GAMES} games. Split the file.`);
    }
  }
  if (games.length === 0)
    throw new InputError(`${positions} holds no games. Give --positions a tournament's games.c4n.`);
  return games;
}

export async function runCheck(spec: string, flags: CheckFlags): Promise<void> {
  const { rules, seed, player, concurrency, secret } = flags;
  const [{ name }] = readBotSpecs([commandLineBot(spec)], rules);
  const games = await readPositions(flags);
  const display = await liveDisplay();
  const show = (line: string): void => display.show(line, () => line);
  if (games) show("Looking for blunders…");
  const report = await checkBot({
    bot: { ...commandLineBot(spec), name, concurrency, secret },
    ...programOptionsOf(flags),
    rules,
    seed,
    positions: games,
    player,
    quick: flags.quick,
    moveMs: flags.moveTime,
    bankMs: flags.bank,
    wakeMs: flags.wakeTime,
    analysisMs: flags.analysisTime,
    onRequest: (topic) => show(topic === "practice" ? "Waiting for the bot…" : `Checking: ${TOPICS[topic]}…`),
  }).finally(display.clear);
  if (flags.json) printJson(withCurl(report));
  else process.stdout.write(reportText(report));
  if (!report.passed) process.exitCode = 1;
}
