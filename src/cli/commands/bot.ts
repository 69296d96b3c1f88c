import { existsSync } from "node:fs";
import type { Command } from "commander";
import { loadHouseBot } from "../../../bots/house/index.js";
import { HOUSE_BOTS, isHouseBot } from "../../../bots/house/names.js";
import { DEFAULT_BOT_ADDRESS, listen } from "../../../bots/listen.js";
import { InputError } from "../../support/errors.js";
import { interruption } from "../interrupt.js";
import { port } from "../options.js";
import { addProgramOptions, PROGRAM_HELP, type ProgramFlags } from "../program-options.js";
import { tell } from "../terminal.js";

const HELP = `
${PROGRAM_HELP}

House bots:
${Object.entries(HOUSE_BOTS)
  .map(([name, { description }]) => `  ${name.padEnd(9)}${description}`)
  .join("\n")}

Example:
  c4arena bot minimax --port 8001`;

async function serveBot(spec: string, address: ProgramFlags & { port: number; host: string }): Promise<void> {
  const { createBot } = await import("../../../bots/create-bot.js");
  // A plain word is meant as a house bot, whose loader lists the names if it is none.
  const isHouse = isHouseBot(spec) || (/^\w+$/.test(spec) && !existsSync(spec));
  const relay = isHouse ? undefined : await (await import("../serve-bot.js")).relayTo(spec, address);
  const bot = createBot(relay?.choose ?? (await loadHouseBot(spec)), { onEnd: relay?.onEnd });
  const { url, close } = await listen(bot, address).catch(async (error: NodeJS.ErrnoException) => {
    await relay?.close();
    const advice = ["EADDRINUSE", "EACCES"].includes(error.code ?? "")
      ? "Choose another with --port; 0 picks a free one."
      : "Give --host one of this machine's addresses.";
    throw new InputError(`Cannot listen on ${address.host}, port ${address.port} (${error.code}). ${advice}`);
  });
  if (relay) interruption().addEventListener("abort", () => Promise.all([close(), relay.close()]));
  process.stdout.write(`${url}\n`);
  tell(`${relay?.name ?? spec} is waiting for moves. Ctrl-C stops it.`);
}

export function register(program: Command): void {
  addProgramOptions(program.command("bot"))
    .description("serve a house bot or a program over HTTP")
    .argument("<bot>", `a program, or ${Object.keys(HOUSE_BOTS).join(", ")}`)
    .option("--port <port>", "the port; 0 picks a free one", port, DEFAULT_BOT_ADDRESS.port)
    .option("--host <host>", "the address to listen on", DEFAULT_BOT_ADDRESS.host)
    .addHelpText("after", HELP)
    .action(serveBot);
}
