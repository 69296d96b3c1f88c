import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { type Command, Option } from "commander";
import type { TranscriptQuery } from "../../../protocol/api.js";
import { FILE_FORMATS } from "../../../protocol/limits.js";
import type { ClientOptions } from "../../client/index.js";
import { UsageError } from "../../support/errors.js";
import { replaceFile } from "../../support/replace-file.js";
import { arenaClient } from "../arena-client.js";
import { serverOption, tokenOption } from "../options.js";

const TABLES = ["standings", "grades"] as const;

const HELP = `
Examples:
  c4arena download --bot alpha > alpha.c4n
  c4arena download --server https://arena.example --rules 7x6 --format jsonl --out games.jsonl
  c4arena download --tournament ID --table grades --token ADMIN_TOKEN --out grades.csv`;

async function download({
  server,
  token,
  out,
  table,
  ...query
}: ClientOptions & TranscriptQuery & { out?: string; table?: (typeof TABLES)[number] }): Promise<void> {
  const arena = arenaClient({ server, token });
  if (table && !query.tournament)
    throw new UsageError(`The ${table} are a tournament's. Name it with --tournament ID.`);
  const text = table ? Readable.from(await arena.table(query.tournament ?? "", table)) : await arena.transcripts(query);
  await (out === undefined ? pipeline(text, process.stdout, { end: false }) : replaceFile(out, text));
}

export function register(program: Command): void {
  program
    .command("download")
    .description("download an arena's transcripts, standings or grades")
    .addOption(serverOption())
    .addOption(tokenOption())
    .option("--bot <name>", "only this bot's games; name@2 is one version")
    .option("--opponent <name>", "only those against this bot")
    .addOption(
      new Option("--result <result>", "only those that ended so for --bot").choices(["win", "draw", "loss", "forfeit"]),
    )
    .option("--tournament <id>", "only this tournament's games")
    .option("--game <id>", "only this game")
    .option("--rules <rules>", "only games under these rules")
    .addOption(new Option("--format <format>", "the format to write").choices(FILE_FORMATS).default("centre", "centre"))
    .addOption(new Option("--table <which>", "with --tournament: this CSV file instead of games").choices(TABLES))
    .option("--out <file>", "write to this file instead of stdout")
    .addHelpText("after", HELP)
    .action(download);
}
