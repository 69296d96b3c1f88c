import type { Format } from "../../protocol/limits.js";
import type { GameFilter } from "../store/games.js";
import type { Store } from "../store/queries.js";

/** Every matching game as text, oldest first. The next page is read while this one is being used. */
export async function* transcripts(store: Store, filter: GameFilter, format: Format): AsyncGenerator<string> {
  let pending: ReturnType<Store["report"]["transcriptPage"]> | undefined = store.report.transcriptPage(filter, format);
  while (pending) {
    const { text, next }: Awaited<typeof pending> & object = await pending;
    pending = next && store.report.transcriptPage(filter, format, next);
    // If the reader leaves, nobody awaits this page.
    pending?.catch(() => {});
    if (text) yield text;
  }
}
