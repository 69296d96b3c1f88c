import { createBot, listen, loadHouseBot } from "../../../bots/index.js";
import { useTable } from "../../solver/table.js";
import { LASTING_TABLE_BYTES } from "../../support/thread-options.js";

// Memory is allocated only when it is touched, so this costs nothing until `perfect` plays.
useTable(new ArrayBuffer(LASTING_TABLE_BYTES));

/** Serves a house bot on loopback, and answers with its URL. */
export default async function serve(name: string): Promise<string> {
  const { url } = await listen(createBot(await loadHouseBot(name)), { port: 0 });
  return url;
}
