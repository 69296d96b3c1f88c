import type { Command } from "commander";
import { type GameFileOptions, pipeGames, withGameFileOptions } from "../game-files.js";

const EXAMPLES = `
Examples:
  c4arena convert games.c4n --to jsonl > games.jsonl
  echo 4453 | c4arena convert - --to table`;

export function register(program: Command): void {
  withGameFileOptions(program.command("convert"))
    .description("check games and write them in another notation or format")
    .addHelpText("after", EXAMPLES)
    .action((files: string[], options: GameFileOptions) => pipeGames(files, options));
}
