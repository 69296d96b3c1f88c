import { createReadStream } from "node:fs";
import { type Command, Option } from "commander";
import { FORMATS, type Format } from "../../protocol/limits.js";
import type { GameRecord } from "../../protocol/record.js";
import { InputError, UsageError } from "../game/errors.js";
import type { Reading, ReadOptions } from "../notation/read.js";
import { rulesOption } from "./options.js";
import { printable, tell } from "./terminal.js";

export interface GameFileOptions {
  to: Format;
  from?: "centre" | "simple";
  rules: string;
}

/** Turns a batch of games into the games to write: all together, or one by one as each is ready. */
export type Transform = (games: GameRecord[]) => Promise<GameRecord[]> | AsyncIterable<GameRecord>;

/** The `--from` option of every command that reads moves. */
export const fromOption = (description = "how plain numbers count without a Notation tag"): Option =>
  new Option("--from <notation>", description).choices(["centre", "simple"]);

/** Adds the arguments and options of a command that reads games from files and writes them to stdout. */
export const withGameFileOptions = (command: Command): Command =>
  command
    .argument("[files...]", "transcripts, tables, digit strings, game records or Kaggle replays; - or none is stdin")
    .addOption(new Option("--to <format>", "the format to write").choices(FORMATS).default("centre", "centre"))
    .addOption(fromOption())
    .addOption(rulesOption("the rules of games without a Rules tag"));

const FILE_PROBLEMS: Record<string, string> = {
  ENOENT: "there is no such file; check the path",
  EISDIR: "it is a folder; name the files in it",
  EACCES: "permission is denied",
};

/** The games of a file, or of stdin for `-`, a batch at a time. Throws an `InputError` if it cannot be opened. */
export async function* readGameFile(path: string, options: ReadOptions): AsyncGenerator<Reading[]> {
  const { GameReader } = await import("../notation/read.js");
  const reader = new GameReader({ ...options, file: path === "-" ? "stdin" : path });
  try {
    for await (const piece of (path === "-" ? process.stdin : createReadStream(path)).setEncoding("utf8")) {
      yield reader.push(piece);
    }
  } catch (error) {
    const { code, syscall, message } = error as NodeJS.ErrnoException;
    throw syscall ? new InputError(`Cannot read ${path}: ${FILE_PROBLEMS[code ?? ""] ?? message}.`) : error;
  }
  yield reader.end();
}

/**
 * Streams the games of `files` to stdout, through `transform` if there is one. A bad game or file is
 * reported on stderr and sets the exit status to 1, and the others still come out.
 *
 * @example withGameFileOptions(program.command("x")).action((files, options) => pipeGames(files, options, addMarks));
 */
export async function pipeGames(files: string[], options: GameFileOptions, transform?: Transform): Promise<void> {
  if (files.length === 0 && process.stdin.isTTY) throw new UsageError("Name a file of games, or - to type them.");
  const [{ formatGames }, { convertSections, planSections }] = await Promise.all([
    import("../notation/write.js"),
    import("../app/convert-large-file.js"),
  ]);
  const reading = { rules: options.rules, from: options.from };
  let written = 0;
  let failures = 0;

  const send = async (output: (Uint8Array | string)[], games: number): Promise<void> => {
    if (games === 0) return;
    if (written === 0) process.stdout.write(formatGames([], options.to, { first: true }));
    written += games;
    for (const text of output) await new Promise((done) => process.stdout.write(text, done));
  };
  const write = (games: GameRecord[]): Promise<void> =>
    send([formatGames(games, options.to, { first: false })], games.length);
  const report = (error: Error): void => {
    tell(`error: ${printable(error.message)}`);
    failures++;
    process.exitCode = 1;
  };
  async function* batches(path: string): AsyncGenerator<GameRecord[]> {
    try {
      for await (const readings of readGameFile(path, reading)) {
        const games: GameRecord[] = [];
        for (const { game, error } of readings) error ? report(error) : games.push(game);
        if (games.length > 0) yield games;
      }
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      report(error);
    }
  }

  for (const path of files.length > 0 ? files : ["-"]) {
    const cuts = transform || path === "-" ? undefined : planSections(path);
    if (cuts) {
      for await (const { output, games, errors } of convertSections(path, cuts, reading, options.to)) {
        errors.forEach(report);
        await send(output, games);
      }
      continue;
    }
    for await (const games of batches(path)) {
      const ready = transform ? await transform(games) : games;
      if (Array.isArray(ready)) await write(ready);
      else for await (const game of ready) await write([game]);
    }
  }
  if (written === 0 && failures === 0) throw new InputError("The input holds no games; check what wrote it.");
  if (written > 0 && failures > 0) tell(`Games written: ${written}. Errors: ${failures}.`);
}
