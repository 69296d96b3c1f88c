import type { Command } from "commander";
import type { Submission } from "../../../protocol/api.js";
import { MAX_CONCURRENCY } from "../../../protocol/limits.js";
import { ApiError, type ClientOptions } from "../../client/index.js";
import { parseRules } from "../../game/rules.js";
import { arenaClient } from "../arena-client.js";
import { serverOption, tokenOption, wholeNumber } from "../options.js";
import { printable, printJson, tell } from "../terminal.js";

const HELP = `
A bot on this machine or a private network needs the admin's --token, unless the arena allows its address.

Example:
  c4arena submit alpha https://alpha.example/move --server https://arena.example --rules 7x6 --rules 3d`;

type Flags = ClientOptions & Omit<Submission, "name" | "url"> & { json?: boolean };

async function submit(name: string, url: string, { server, token, json, ...details }: Flags): Promise<void> {
  try {
    const submitted = await arenaClient({ server, token }).submit({ name, url, ...details });
    if (json) return printJson(submitted);
    const { bot } = submitted;
    tell(
      printable(
        `${bot.name} passed its practice request and is entered in: ${bot.rules.join("  ") || "no leaderboard"}`,
      ),
    );
    for (const warning of bot.warnings ?? []) tell(printable(`Warning: ${warning}`));
    tell("This token manages it and starts its tournaments. Keep it, since it is shown only once:");
    process.stdout.write(`${printable(submitted.token)}\n`);
  } catch (error) {
    const problem = error instanceof ApiError ? error.problem : undefined;
    if (json && problem) printJson(problem);
    if (problem?.evidence?.body) tell(`The bot's reply began: ${printable(problem.evidence.body.slice(0, 200))}`);
    throw error;
  }
}

export function register(program: Command): void {
  program
    .command("submit")
    .description("enter a bot in an arena")
    .argument("<name>")
    .argument("<url>")
    .addOption(serverOption())
    .addOption(tokenOption())
    .option("--rules <rules>", "a leaderboard to enter; repeatable (default: 7x6)", (text, earlier: string[] = []) => [
      ...earlier,
      parseRules(text).name,
    ])
    .option("--concurrency <n>", "games that it can play at once (default: 1)", wholeNumber(1, MAX_CONCURRENCY))
    .option("--games-per-day <n>", "a cap on its games", wholeNumber(0, 1e9))
    .option("--secret <secret>", "a whsec_… secret to sign its requests with")
    .option("--invitation <code>", "the host's code, where one is needed")
    .option("--json", "print the arena's answer as JSON")
    .addHelpText("after", HELP)
    .action(submit);
}
