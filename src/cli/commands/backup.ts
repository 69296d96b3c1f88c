import type { Command } from "commander";
import { fromEnvironment } from "../environment.js";
import { dataOption } from "../options.js";
import { printable, shellWord, tell } from "../terminal.js";

const HELP = `
The arena may be running. The copy is a data folder, with the bots' URLs and secrets in it.

Example:
  c4arena backup backups/monday`;

async function copy(folder: string, { data }: { data: string }): Promise<void> {
  await (await import("../../store/backup.js")).backUp(data, folder);
  tell(printable(`Copied ${data}. To use the copy: c4arena serve --data ${shellWord(folder)}`));
}

export function register(program: Command): void {
  const command = program
    .command("backup")
    .description("copy an arena's data")
    .argument("<folder>", "a new folder")
    .addOption(dataOption());
  fromEnvironment(command).addHelpText("after", HELP).action(copy);
}
