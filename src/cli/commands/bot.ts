import type { Command } from "commander";
import { loadHouseBot } from "../../../bots/house/index.js";
import { HOUSE_BOTS } from "../../../bots/house/names.js";
import { DEFAULT_BOT_ADDRESS, listen } from "../../../bots/listen.js";
import { InputError } from "../../support/errors.js";
import { port } from "../options.js";
import { tell } from "../terminal.js";

const HELP = `
House bots:
${Object.entries(HOUSE_BOTS)
  .map(([name, { description }]) => `  ${name.padEnd(9)}${description}`)
  .join("\n")}

Example:
  c4arena bot minimax --port 8001`;

async function serveHouseBot(name: string, address: { port: number; host: string }): Promise<void> {
  const [choose, { createBot }] = await Promise.all([loadHouseBot(name), import("../../../bots/create-bot.js")]);
  const { url } = await listen(createBot(choose), address).catch((error: NodeJS.ErrnoException) => {
    const advice = ["EADDRINUSE", "EACCES"].includes(error.code ?? "")
      ? "Choose another with --port; 0 picks a free one."
      : "Give --host one of this machine's addresses.";
    throw new InputError(`Cannot listen on ${address.host}, port ${address.port} (${error.code}). ${advice}`);
  });
  process.stdout.write(`${url}\n`);
  tell(`${name} is waiting for moves. Ctrl-C stops it.`);
}

export function register(program: Command): void {
  program
    .command("bot")
    .description("serve a house bot over HTTP")
    .argument("<name>", Object.keys(HOUSE_BOTS).join(", "))
    .option("--port <port>", "the port; 0 picks a free one", port, DEFAULT_BOT_ADDRESS.port)
    .option("--host <host>", "the address to listen on", DEFAULT_BOT_ADDRESS.host)
    .addHelpText("after", HELP)
    .action(serveHouseBot);
}
