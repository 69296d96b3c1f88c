import type { Command } from "commander";
import { UsageError } from "../../support/errors.js";
import { fromEnvironment } from "../environment.js";
import { databaseOption, dataOption } from "../options.js";
import { printable, shellWord, tell } from "../terminal.js";

const HELP = `
The arena may be running. The copy is a data folder, with the bots' URLs and secrets in it.

Example:
  c4arena backup backups/monday`;

async function copy(
  folder: string,
  { data, database }: { data: string; database?: string },
  command: Command,
): Promise<void> {
  if (database && command.getOptionValueSource("data") !== "cli")
    throw new UsageError("Back up a PostgreSQL database with pg_dump. To back up a folder, name it with --data.");
  await (await import("../../store/backup.js")).backUp(data, folder);
  tell(printable(`Copied ${data}. To use the copy: c4arena serve --data ${shellWord(folder)}`));
}

export function register(program: Command): void {
  const command = program
    .command("backup")
    .description("copy an arena's data")
    .argument("<folder>", "a new folder")
    .addOption(dataOption())
    .addOption(databaseOption("").hideHelp());
  fromEnvironment(command).addHelpText("after", HELP).action(copy);
}
