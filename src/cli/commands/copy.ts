import type { Command } from "commander";
import { counted } from "../../support/numbers.js";
import { fromEnvironment } from "../environment.js";
import { databaseOption, dataOption, requireDatabase } from "../options.js";
import { printable, tell } from "../terminal.js";

const PROGRESS_GAP_MS = 5000;

const HELP = `
Stop the arena first. The database must be empty; it gets everything or nothing, and the folder stays as it is.
Bots' tokens and the token from c4arena admin-token stay valid.

Example:
  c4arena copy --data c4arena-data --database postgres://arena@db.example/arena`;

async function copy({ data, ...flags }: { data: string; database?: string }): Promise<void> {
  const database = requireDatabase(flags);
  const { copyToPostgres } = await import("../../store/postgres/copy.js");
  let toldAt = performance.now();
  const { bots, games } = await copyToPostgres(data, database, (rows) => {
    if (performance.now() - toldAt < PROGRESS_GAP_MS) return;
    toldAt = performance.now();
    tell(`${counted(rows.games, "game")} so far`);
  });
  tell(printable(`Copied ${counted(bots, "bot")} and ${counted(games, "game")} from ${data}.`));
  tell("To use the copy, run c4arena serve with the same --database.");
}

export function register(program: Command): void {
  const command = program
    .command("copy")
    .description("move an arena from its data folder to PostgreSQL")
    .addOption(dataOption())
    .addOption(databaseOption("an empty PostgreSQL database"));
  fromEnvironment(command).addHelpText("after", HELP).action(copy);
}
