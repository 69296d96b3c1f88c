import type { Command } from "commander";
import type { ClientOptions } from "../../client/index.js";
import { counted } from "../../support/numbers.js";
import { arenaClient } from "../arena-client.js";
import { serverOption, tokenOption } from "../options.js";
import { printJson, tell } from "../terminal.js";

const HELP = `
It prints CSV with each row's label, code and bot. The same list again gives the same codes, and shows who has entered.
From then on, the arena takes only bots that have a code.

Example:
  c4arena invite class.csv --server https://arena.example --token ADMIN_TOKEN > codes.csv`;

async function invite(path: string, { json, ...flags }: ClientOptions & { json?: boolean }): Promise<void> {
  const [{ classListText }, { readPeople }, { invitationsText }] = await Promise.all([
    import("../class-list-file.js"),
    import("../../tournament/class-list/people.js"),
    import("../../tournament/class-list/codes.js"),
  ]);
  const request = readPeople(await classListText(path, "Give a CSV or text file with a row for each person."), path);
  const { invitations } = await arenaClient(flags).invite(request);
  if (json) return printJson({ invitations });
  process.stdout.write(invitationsText(invitations));
  const used = invitations.filter(({ bot }) => bot !== null).length;
  tell(`${counted(invitations.length, "invitation")}, ${used} used. Each admits one bot, on the Submit page or with:`);
  tell("  c4arena submit NAME URL --invitation CODE");
}

export function register(program: Command): void {
  program
    .command("invite")
    .description("make a single-use invitation for each row of a class list")
    .argument("<file>", "a CSV file, or one name a line")
    .addOption(serverOption())
    .addOption(tokenOption())
    .option("--json", "print the arena's answer as JSON")
    .addHelpText("after", HELP)
    .action(invite);
}
