import type { Command } from "commander";
import { ApiError } from "../../client/index.js";
import { type EntryFlags, enter, ownedBot, withEntryOptions } from "../connect/enter.js";
import { refusePrograms } from "../connect/refuse-programs.js";
import { printable, printJson, tell } from "../terminal.js";

const HELP = `
The token is kept in your configuration folder, so the same command later updates the bot.
A bot on this machine or a private network needs the admin's --token, unless the arena allows its address.
Without that, enter it with: c4arena connect NAME URL

Example:
  c4arena submit alpha https://alpha.example/move --server https://arena.example --rules 7x6 --rules 3d`;

async function submit(name: string, url: string, { json, ...flags }: EntryFlags & { json?: boolean }): Promise<void> {
  refusePrograms([url]);
  try {
    const { bot, token, before, file } = await enter(name, url, flags, await ownedBot(name, flags));
    if (json) return printJson({ bot, token });
    const done = before ? `is updated, as version ${bot.version},` : "passed its practice request";
    tell(printable(`${bot.name} ${done} and is entered in: ${bot.rules.join("  ") || "no leaderboard"}`));
    for (const warning of bot.warnings ?? []) tell(printable(`Warning: ${warning}`));
    tell(printable(`This token manages it and starts its tournaments. ${file ? `It is kept in ${file}` : "Keep it"}:`));
    process.stdout.write(`${printable(token)}\n`);
  } catch (error) {
    const problem = error instanceof ApiError ? error.problem : undefined;
    if (json && problem) printJson(problem);
    if (problem?.evidence?.body) tell(`The bot's reply began: ${printable(problem.evidence.body.slice(0, 200))}`);
    throw error;
  }
}

export function register(program: Command): void {
  withEntryOptions(program.command("submit"))
    .description("enter a bot's URL in an arena, or update a bot of yours")
    .argument("<name>")
    .argument("<url>")
    .option("--secret <secret>", "a whsec_… secret to sign its requests with")
    .option("--json", "print the arena's answer as JSON")
    .addHelpText("after", HELP)
    .action(submit);
}
