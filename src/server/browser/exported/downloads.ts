import type { GameRecord } from "../../../../protocol/record.js";
import { NOTATIONS } from "../../../notation/stones.js";
import { tableText, transcriptText } from "../../../notation/transcript.js";
import type { ExportedGames } from "./data.js";

function writerOf(format: string | null): [extension: string, write: (record: GameRecord) => string] {
  if (format === "jsonl") return ["jsonl", (record) => `${JSON.stringify(record)}\n`];
  if (format === "table") return ["md", tableText];
  const notation = NOTATIONS.find((name) => name === format) ?? "centre";
  return ["c4n", (record) => transcriptText(record, notation)];
}

/** The site has one file of transcripts. Any other choice of games or format is made here, from the chunks. */
export async function download(games: ExportedGames, query: URLSearchParams): Promise<void> {
  const [extension, write] = writerOf(query.get("format"));
  const id = query.get("game");
  const texts = id ? [write(await games.get(id))] : [];
  if (!id)
    for (const place of games.between(query.get("bot"), query.get("opponent")))
      texts.push(write(await games.at(place)));
  const href = URL.createObjectURL(new Blob(texts));
  Object.assign(document.createElement("a"), { href, download: `${id ? "game" : "games"}.${extension}` }).click();
}
