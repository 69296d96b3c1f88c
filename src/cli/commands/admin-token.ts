import type { Command } from "commander";
import { fromEnvironment } from "../environment.js";
import { databaseOption, dataOption } from "../options.js";

const HELP = `
The token is printed once, and replaces the one issued before. The arena may be running.

Example:
  export C4ARENA_TOKEN=$(c4arena admin-token)`;

async function issue({ data, database }: { data: string; database?: string }): Promise<void> {
  const [{ openStore }, { issueAdminToken }] = await Promise.all([
    import("../../store/open-store.js"),
    import("../../arena/access.js"),
  ]);
  if (database) (await import("../../store/postgres/connect.js")).describeDatabase(database);
  const store = await openStore(database ? { url: database, role: "guest" } : { folder: data, role: "guest" });
  process.stdout.write(`${await issueAdminToken(store).finally(store.close)}\n`);
}

export function register(program: Command): void {
  const command = program
    .command("admin-token")
    .description("issue an arena's admin token")
    .addOption(dataOption())
    .addOption(databaseOption("the arena's PostgreSQL database, instead of a folder"));
  fromEnvironment(command).addHelpText("after", HELP).action(issue);
}
