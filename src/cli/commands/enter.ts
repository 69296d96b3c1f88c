import { type Command, Option } from "commander";
import type { ClientOptions } from "../../client/index.js";
import { arenaClient } from "../arena-client.js";
import { keptToken } from "../connect/kept-tokens.js";
import { serverOption, tokenOption } from "../options.js";
import { printable, tell } from "../terminal.js";

const HELP = `
Without --token it uses the one that submit or connect kept for the bot.

Examples:
  c4arena enter alpha TOURNAMENT_ID --server https://arena.example
  c4arena enter alpha TOURNAMENT_ID --withdraw`;

interface EnterFlags extends ClientOptions {
  withdraw?: boolean;
  repoint?: string | true;
}

async function enter(name: string, id: string, { server, token, withdraw, repoint }: EnterFlags): Promise<void> {
  const arena = arenaClient({ server, token: token ?? keptToken(server, name) });
  if (repoint) await arena.repoint(id, name, repoint === true ? {} : { url: repoint });
  else await (withdraw ? arena.withdraw(id, name) : arena.enter(id, name));
  const { name: title, startAt } = await arena.tournament(id);
  if (repoint) tell(printable(`${name} plays at that address for the rest of ${title}.`));
  else if (withdraw) tell(printable(`${name} is withdrawn from ${title}.`));
  else
    tell(
      printable(
        `${name} is entered in ${title}. Its version and URL are frozen at the start: ${new Date(startAt ?? 0)}`,
      ),
    );
}

export function register(program: Command): void {
  program
    .command("enter")
    .description("enter a bot in an arena's open tournament, or withdraw it")
    .argument("<name>", "the bot")
    .argument("<tournament>", "the tournament's id")
    .option("--withdraw", "withdraw it instead")
    .addOption(
      new Option(
        "--repoint [url]",
        "for the admin: move its frozen entry to this URL, or to where it is now",
      ).conflicts("withdraw"),
    )
    .addOption(serverOption())
    .addOption(tokenOption())
    .addHelpText("after", HELP)
    .action(enter);
}
