import { isObject } from "./checked.js";
import { Fault } from "./fault.js";
import { readKaggleReplay } from "./kaggle.js";
import type { Reading, ReadSettings } from "./options.js";
import { readRecord } from "./read-record.js";
import type { Found, JsonDocument } from "./text-reader.js";

const MAX_LISTED_GAMES = 20_000;

function readDocument({ json, line }: JsonDocument, { file, rules }: ReadSettings): Reading[] {
  const listed = isObject(json) && !json.moves ? json.games : json;
  const items: unknown[] = Array.isArray(listed) ? listed : [json];
  if (items.length > MAX_LISTED_GAMES) {
    return [{ error: new Fault(`a list holds at most ${MAX_LISTED_GAMES} games; use a line each`, line).in(file) }];
  }
  return items.map((item, at) => {
    try {
      return { game: isObject(item) && "steps" in item ? readKaggleReplay(item) : readRecord(item, rules), line };
    } catch (thrown) {
      return { error: Fault.from(thrown, line).in(file, items.length > 1 ? ` (game ${at + 1} of the list)` : "") };
    }
  });
}

/** Puts the games of each JSON document in its place. This loads zod, which text alone does not need. */
export const withJsonRead = (found: Found[], settings: ReadSettings): Reading[] =>
  found.flatMap((item) => ("json" in item ? readDocument(item, settings) : item));
