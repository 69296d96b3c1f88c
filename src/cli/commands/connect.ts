import type { Command } from "commander";
import { withEntryOptions } from "../connect/enter.js";
import type { ConnectFlags } from "../connect/run.js";
import { memoryOption } from "../program-options.js";

const HELP = `
It needs no open port, so it works behind NAT and firewalls. The first run submits the bot and keeps its token in
your configuration folder. Ctrl-C stops it once the games in play have ended.

Example:
  c4arena connect alpha ./my-bot/bot.py --server https://arena.example`;

export function register(program: Command): void {
  withEntryOptions(program.command("connect"))
    .description("enter a bot on this machine in an arena, and play until stopped")
    .argument("<name>", "its name in the arena")
    .argument("<bot>", "a file, run:COMMAND, a URL or a house bot")
    .addOption(memoryOption("no limit"))
    .addHelpText("after", HELP)
    .action(async (name: string, bot: string, flags: ConnectFlags) =>
      (await import("../connect/run.js")).connect(name, bot, flags),
    );
}
