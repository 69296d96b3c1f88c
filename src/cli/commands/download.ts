import { pipeline } from "node:stream/promises";
import { type Command, Option } from "commander";
import type { TranscriptQuery } from "../../../protocol/api.js";
import { FILE_FORMATS } from "../../../protocol/limits.js";
import type { ClientOptions } from "../../client/index.js";
import { replaceFile } from "../../support/replace-file.js";
import { arenaClient } from "../arena-client.js";
import { serverOption, tokenOption } from "../options.js";

const HELP = `
Examples:
  c4arena download --bot alpha > alpha.c4n
  c4arena download --server https://arena.example --rules 7x6 --format jsonl --out games.jsonl`;

async function download({
  server,
  token,
  out,
  ...query
}: ClientOptions & TranscriptQuery & { out?: string }): Promise<void> {
  const text = await arenaClient({ server, token }).transcripts(query);
  await (out === undefined ? pipeline(text, process.stdout, { end: false }) : replaceFile(out, text));
}

export function register(program: Command): void {
  program
    .command("download")
    .description("download an arena's transcripts")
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
    .option("--out <file>", "write to this file instead of stdout")
    .addHelpText("after", HELP)
    .action(download);
}
