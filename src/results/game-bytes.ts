import type { FileFormat } from "../../protocol/limits.js";
import { cursorOf } from "../../protocol/paging.js";
import { writeGames } from "../notation/write.js";
import { writeRecord } from "../notation/write-json.js";
import { chunks } from "../store/chunks.js";
import { recordReader } from "../store/game-records.js";
import { findGames, findRows, type GameFilter, lastSeq, type Page } from "../store/games.js";
import type { Db } from "../store/schema.js";
import { ByteWriter } from "../support/byte-writer.js";

const PIECE_GAMES = 500;
/** Records are made this few at a time, so that the garbage collector finds them dead and need not copy them. */
const GAMES_AT_ONCE = 10;

/** Every answer of this thread is written here, and then copied. */
const out = new ByteWriter();

/** A reader may leave the bytes unread for long, so they get no spare room. They can be moved to another thread. */
function bytesOf(write: () => void): Uint8Array<ArrayBuffer> {
  out.size = 0;
  write();
  const bytes = Buffer.allocUnsafeSlow(out.size);
  bytes.set(out.written);
  return bytes;
}

/** How far a download has got. Its first piece fixes `before`, so that it ends even while new games are stored. */
export interface DownloadCursor {
  after: number;
  before: number;
}

/** The API's page of games as JSON. As objects, they would take several times as long to reach another thread. */
export async function gamePageJson(
  db: Db,
  filter: GameFilter,
  page: Page,
): Promise<{ bytes: Uint8Array<ArrayBuffer> }> {
  const { games, next } = await findGames(db, filter, page);
  const bytes = bytesOf(() => {
    out.text('{"games":[');
    games.forEach((game, at) => {
      if (at > 0) out.text(",");
      writeRecord(out, game);
    });
    out.text(`],"next":${JSON.stringify(cursorOf(next))}}`);
  });
  return { bytes };
}

/** The next piece of a download, oldest game first. It ends once it has grown past `pieceBytes`. */
export async function downloadPiece(
  db: Db,
  filter: GameFilter,
  format: FileFormat,
  pieceBytes: number,
  cursor?: DownloadCursor,
): Promise<{ bytes: Uint8Array<ArrayBuffer>; next: DownloadCursor | undefined }> {
  let { after, before } = cursor ?? { after: 0, before: (await lastSeq(db)) + 1 };
  const range = { after, before, order: "asc", limit: PIECE_GAMES, bytes: pieceBytes } as const;
  const { rows, hasMore } = await findRows(db, filter, range, format === "jsonl");
  const recordOf = await recordReader(db, rows);
  const bytes = bytesOf(() => {
    writeGames(out, [], format, { first: !cursor });
    for (const some of chunks(rows, GAMES_AT_ONCE)) {
      writeGames(out, some.map(recordOf), format, { first: false });
      after = some[some.length - 1].seq;
      if (out.size >= pieceBytes) break;
    }
  });
  return { bytes, next: bytes.length >= pieceBytes || hasMore ? { after, before } : undefined };
}
