import { createBot, listen, loadHouseBot } from "../../../bots/index.js";

/** Serves a house bot on loopback, and answers with its URL. */
export default async function serve(name: string): Promise<string> {
  const { url } = await listen(createBot(await loadHouseBot(name)), { port: 0 });
  return url;
}
