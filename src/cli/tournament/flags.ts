import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import type { GameRecord } from "../../../protocol/record.js";
import type { Tournament } from "../../../protocol/results.js";
import type { BotDetails } from "../../app/contestants.js";
import type { OpeningsChoice } from "../../app/tournament/openings.js";
import type { TournamentSettings } from "../../app/tournament/plan.js";
import { InputError, UsageError } from "../../game/errors.js";
import { type GameFileOptions, readGameFile } from "../game-files.js";

export interface TournamentFlags extends Pick<TournamentSettings, "games" | "onDown" | "gauntlet" | "sprt"> {
  bots?: string;
  rules: string;
  moveTime: number;
  bank: number;
  wakeTime?: number;
  concurrency?: number;
  openings?: string;
  from?: GameFileOptions["from"];
  seed?: string;
  analysisTime: number;
  out?: string;
  server?: string;
  token?: string;
  json?: boolean;
}

const MODES = ["none", "random", "balanced"] as const;

async function readOpenings(text: string, { rules, from }: TournamentFlags): Promise<OpeningsChoice> {
  const mode = MODES.find((name) => name === text.toLowerCase());
  if (mode) return mode;
  if (!existsSync(text))
    throw new UsageError(`--openings takes ${MODES.join(", ")} or a file, and there is no file ${text}.`);
  const games: GameRecord[] = [];
  const errors: string[] = [];
  for await (const readings of readGameFile(text, { rules, from })) {
    for (const { game, error } of readings) error ? errors.push(error.message) : games.push(game);
  }
  if (errors.length > 0) throw new InputError(errors.join("\n"));
  return games;
}

export async function settingsOf(flags: TournamentFlags): Promise<TournamentSettings> {
  const { rules, games, onDown, gauntlet, sprt, seed } = flags;
  const openings = flags.openings === undefined ? undefined : await readOpenings(flags.openings, flags);
  return {
    rules,
    games,
    onDown,
    gauntlet,
    sprt,
    seed,
    openings,
    moveMs: flags.moveTime,
    bankMs: flags.bank,
    wakeMs: flags.wakeTime,
  };
}

export async function listedBots(path: string | undefined): Promise<BotDetails[]> {
  if (path === undefined) return [];
  const text = await readFile(path, "utf8").catch((error: NodeJS.ErrnoException) => {
    throw new InputError(`Cannot read ${path} (${error.code}). Give --bots a CSV file with name and url columns.`);
  });
  return (await import("../../app/class-list/read.js")).readClassList(text, path);
}

const SPRT_EXIT_CODES = { passed: 0, rejected: 3, undecided: 4 };

export const exitCodeOf = ({ status, sprt }: Tournament): number =>
  status !== "finished" ? 1 : sprt ? SPRT_EXIT_CODES[sprt.verdict] : 0;
