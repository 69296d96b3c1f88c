import { createReadStream, existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { type Command, Option } from "commander";
import { FILE_FORMATS, type FileFormat } from "../../protocol/limits.js";
import type { GameRecord } from "../../protocol/record.js";
import type { OptionNames, Reading, ReadOptions } from "../notation/options.js";
import type { Found } from "../notation/text-reader.js";
import { ByteWriter } from "../support/byte-writer.js";
import { InputError, UsageError } from "../support/errors.js";
import { Failures } from "./failures.js";
import { rulesOption } from "./options.js";
import { tell } from "./terminal.js";

const FROM = ["centre", "simple", "zero"] as const;
export type From = (typeof FROM)[number];

const OPTION_NAMES: OptionNames = {
  centre: "--from centre",
  simple: "--from simple",
  zero: "--from zero",
  rules: "--rules",
};

export interface GameFileOptions {
  to: FileFormat;
  from?: From;
  rules: string;
}

/** Turns a batch of games into the games to write: all together, or one by one as each is ready. */
export type Transform = (games: GameRecord[]) => Promise<GameRecord[]> | AsyncIterable<GameRecord>;

/** The `--from` option of every command that reads moves. */
export const fromOption = (description = "how plain numbers count without a Notation tag"): Option =>
  new Option("--from <notation>", description).choices(FROM);

/** Adds the arguments and options of a command that reads games from files and writes them to stdout. */
export const withGameFileOptions = (command: Command): Command =>
  command
    .argument(
      "[files...]",
      "transcripts, digit strings, game records, Kaggle replays or results folders; - or none is stdin",
    )
    .addOption(new Option("--to <format>", "the format to write").choices(FILE_FORMATS).default("centre", "centre"))
    .addOption(fromOption())
    .addOption(rulesOption("the rules of games without a Rules tag"));

const FILE_PROBLEMS: Record<string, string> = {
  ENOENT: "there is no such file; check the path",
  EISDIR: "it is a folder; name the files in it",
  EACCES: "permission is denied",
};

/** The modules that write a results folder are slow to load, so their files' names are repeated here. */
const DATABASE_FILE = "c4arena.db";
const RECORDS_FILE = "games.jsonl";
/** Text is read in small pieces, because the garbage collector frees short-lived games most cheaply. */
const PIECE_CHARACTERS = 16_384;
/** Each read gives whole pieces, and a string that is still small enough to count as short-lived. */
const FILE_READING = { encoding: "utf8", highWaterMark: 7 * PIECE_CHARACTERS } as const;

export const cannotRead = (path: string, { code = "", message }: NodeJS.ErrnoException): InputError =>
  new InputError(`Cannot read ${path}: ${FILE_PROBLEMS[code] ?? message}.`);

/** Every game of a results or data folder as a record, which unlike a transcript has the move times. */
async function* storedText(folder: string): AsyncGenerator<string> {
  const [{ openStore }, { transcripts }] = await Promise.all([
    import("../store/open-store.js"),
    import("../results/queries.js"),
  ]);
  const store = await openStore({ folder, role: "guest" });
  try {
    for await (const piece of transcripts(store, {}, "jsonl")) yield Buffer.from(piece).toString();
  } finally {
    await store.close();
  }
}

function textAt(path: string): AsyncIterable<string> {
  if (path === "-") return process.stdin.setEncoding("utf8");
  const folder = basename(path) === DATABASE_FILE ? dirname(path) : path;
  const records = join(path, RECORDS_FILE);
  if (existsSync(join(folder, DATABASE_FILE))) return storedText(folder);
  return createReadStream(existsSync(records) ? records : path, FILE_READING);
}

async function* readPieces(pieces: AsyncIterable<string> | string[], options: ReadOptions): AsyncGenerator<Reading[]> {
  const { TextReader } = await import("../notation/text-reader.js");
  const reader = new TextReader({ ...options, optionNames: OPTION_NAMES });
  const read = async (found: Found[]): Promise<Reading[]> =>
    found.every((item): item is Reading => !("json" in item))
      ? found
      : (await import("../notation/read-json.js")).withJsonRead(found, reader.settings);
  for await (const piece of pieces) {
    for (let at = 0; at < piece.length; at += PIECE_CHARACTERS)
      yield read(reader.push(piece.slice(at, at + PIECE_CHARACTERS)));
    if (reader.stopped) return;
  }
  yield read(reader.end());
}

/**
 * The games of a file, a results folder, or stdin for `-`, a batch at a time. Throws an `InputError` if it cannot be
 * opened.
 */
export async function* readGameFile(path: string, options: ReadOptions): AsyncGenerator<Reading[]> {
  try {
    yield* readPieces(textAt(path), { ...options, file: path === "-" ? "stdin" : path });
  } catch (error) {
    throw (error as NodeJS.ErrnoException).syscall ? cannotRead(path, error as NodeJS.ErrnoException) : error;
  }
}

/** The games of an argument. */
export async function readGameText(text: string, options: ReadOptions): Promise<Reading[]> {
  const batches: Reading[][] = [];
  for await (const batch of readPieces([text], options)) batches.push(batch);
  return batches.flat();
}

/**
 * Streams the games of `files` to stdout, through `transform` if there is one. A bad game or file is
 * reported on stderr and sets the exit status to 1, and the others still come out.
 *
 * @example withGameFileOptions(program.command("x")).action((files, options) => pipeGames(files, options, addMarks));
 */
export async function pipeGames(files: string[], options: GameFileOptions, transform?: Transform): Promise<void> {
  if (files.length === 0 && process.stdin.isTTY) throw new UsageError("Name a file of games, or - to type them.");
  const { writeGames } = await import("../notation/write.js");
  const out = new ByteWriter();
  const failures = new Failures();
  let written = 0;

  async function write(games: GameRecord[]): Promise<void> {
    out.size = 0;
    writeGames(out, games, options.to, { first: written === 0 });
    written += games.length;
    await new Promise((done) => process.stdout.write(out.written, done));
  }

  for (const path of files.length > 0 ? files : ["-"]) {
    for await (const batch of failures.gamesOf(readGameFile(path, { rules: options.rules, from: options.from }))) {
      const games = batch.map(({ game }) => game);
      const ready = transform ? await transform(games) : games;
      if (Array.isArray(ready)) await write(ready);
      else for await (const game of ready) await write([game]);
    }
    if (failures.endAllInputs) return;
  }
  if (written + failures.count === 0) throw new InputError("The input holds no games; check what wrote it.");
  if (written > 0 && failures.count > 0) tell(`Games written: ${written}. Errors: ${failures.count}.`);
}
