import { existsSync, statSync } from "node:fs";
import type { TournamentSettings } from "../../../protocol/plan.js";
import type { Tournament } from "../../../protocol/results.js";
import { parseRules } from "../../game/rules.js";
import type { Cell } from "../../game/types.js";
import { variantOf } from "../../game/variant.js";
import { InputError, UsageError } from "../../support/errors.js";
import type { Class } from "../../tournament/class-list/class.js";
import type { OpeningsChoice } from "../../tournament/opening-modes.js";
import { classListText } from "../class-list-file.js";
import { type From, readGameFile } from "../game-files.js";
import type { ProgramFlags } from "../program-options.js";
import { printable, tell } from "../terminal.js";
import { typedSettings } from "./setting-options.js";

/** The command's own flags. Those of the settings are read by `typedSettings`. */
export interface TournamentFlags extends ProgramFlags {
  bots?: string[];
  onDown?: string;
  rules?: string;
  concurrency?: number;
  openings?: string;
  from?: From;
  analysisTime: number;
  out?: string;
  fresh?: boolean;
  server?: string;
  startAt?: string;
  open?: boolean;
  token?: string;
  json?: boolean;
}

const MODES = ["none", "random", "balanced"] as const;

/** Enough for every 7x6 position of seven stones, or for 200,000 games a pairing. */
const MAX_OPENINGS = 100_000;
const MAX_OPENING_STONES = 2_000_000;

/** Keeps only the moves, as cells that all openings share. */
async function readOpeningsFile(path: string, { rules, from }: TournamentFlags): Promise<OpeningsChoice> {
  const openings: { rules: string; moves: Cell[] }[] = [];
  let stones = 0;
  for await (const readings of readGameFile(path, { rules, from, gamePerLine: true })) {
    for (const { game, error } of readings) {
      if (error) throw error;
      const { shape } = variantOf(parseRules(game.rules));
      const moves = game.moves.map(({ column, row, slice }) => shape.allCells[shape.indexOf(column, row, slice)]);
      stones += moves.length;
      if (openings.push({ rules: game.rules, moves }) > MAX_OPENINGS || stones > MAX_OPENING_STONES) {
        throw new InputError(
          `${path} has over 100,000 openings or 2 million stones. Keep only as many as will be played.`,
        );
      }
    }
  }
  return openings;
}

async function readOpenings(flags: TournamentFlags): Promise<OpeningsChoice | undefined> {
  const { openings, from } = flags;
  const mode = MODES.find((name) => name === openings?.toLowerCase());
  if (openings === undefined || mode) {
    if (from) throw new UsageError("--from describes a file of openings. Name it with --openings.");
    return mode;
  }
  if (!existsSync(openings))
    throw new UsageError(`--openings takes ${MODES.join(", ")} or a file, and there is no file ${openings}.`);
  return readOpeningsFile(openings, flags);
}

export const settingsOf = async (flags: TournamentFlags): Promise<TournamentSettings> => ({
  ...typedSettings(flags),
  openings: await readOpenings(flags),
});

/** A cell that can be printed: a name or a number, but no URL, address or secret. */
const isPlain = (cell: string): boolean => /^[\p{L}\p{M}\p{N} ,.'’-]{1,40}$/u.test(cell);

/** What `--bots` names: a class list, a folder of hand-ins, or one of each. */
export async function classOf({ bots: paths = [], onDown = "stop" }: TournamentFlags): Promise<Class> {
  if (paths.length === 0) return { bots: [], classList: { columns: [], rows: [] } };
  const folders = paths.filter((path) => existsSync(path) && statSync(path).isDirectory());
  const files = paths.filter((path) => !folders.includes(path));
  const advice = "Give --bots a CSV file with name and url columns, or a folder of hand-ins.";
  const lists = await Promise.all(files.map(async (name) => ({ name, text: await classListText(name, advice) })));
  if (folders.length > 1 || lists.length > 1)
    throw new UsageError("--bots takes at most one class list and one folder of hand-ins.");
  const { readClass } = await import("../../tournament/class-list/class.js");
  const found = readClass({ list: lists[0], folder: folders[0], allowMissing: onDown !== "stop" });
  for (const { cells, bot, cause } of found.classList.rows) {
    const who = (typeof bot === "object" ? bot.name : undefined) ?? cells.filter(isPlain).slice(0, 2).join(" ");
    if (cause) tell(printable(who ? `${who}: ${cause}` : cause));
  }
  return found;
}

const SPRT_EXIT_CODES = { passed: 0, rejected: 3, undecided: 4 };

export const exitCodeOf = ({ status, sprt }: Tournament): number =>
  status !== "finished" ? 1 : sprt ? SPRT_EXIT_CODES[sprt.verdict] : 0;
