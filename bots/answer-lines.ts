import { Console } from "node:console";
import { createInterface } from "node:readline";
import type { Hono } from "hono";
import { FROM_STDIN } from "./create-bot.js";

/** Hands each line of stdin to a bot's web app, and writes each move as a line on stdout. */
export function answerLines(bot: Pick<Hono, "fetch">) {
  // Nothing that the bot logs may be taken for a reply.
  globalThis.console = new Console(process.stderr);
  const lines = createInterface({ input: process.stdin });
  void (async () => {
    for await (const body of lines) {
      const headers = { "content-type": "application/json", "content-length": String(Buffer.byteLength(body)) };
      const response = await bot.fetch(new Request("http://localhost/", { method: "POST", headers, body }), FROM_STDIN);
      if (JSON.parse(body).type !== "move") continue;
      // A line has no status, so a program says that it has failed by ending.
      if (!response.ok) throw new Error(await response.text());
      process.stdout.write(`${JSON.stringify(await response.json())}\n`);
    }
  })();
  return { url: "stdio:", close: async () => lines.close() };
}
