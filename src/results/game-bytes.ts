import type { FileFormat } from "../../protocol/limits.js";
import { cursorOf } from "../../protocol/paging.js";
import { formatGames, recordJson } from "../notation/write.js";
import { chunks } from "../store/chunks.js";
import { recordReader } from "../store/game-records.js";
import { findGames, findRows, type GameFilter, lastSeq, type Page } from "../store/games.js";
import type { Db } from "../store/schema.js";

const PIECE_GAMES = 500;
/** Records are made this few at a time, so that the garbage collector finds them dead and need not copy them. */
const GAMES_AT_ONCE = 10;
const MAX_BYTES_PER_CHARACTER = 3;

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
  const json = `{"games":[${games.map(recordJson).join()}],"next":${JSON.stringify(cursorOf(next))}}`;
  return { bytes: new TextEncoder().encode(json) };
}

/** The next piece of a download, oldest game first. It ends once it has grown past `pieceBytes`. */
export async function downloadPiece(
  db: Db,
  filter: GameFilter,
  format: FileFormat,
  pieceBytes: number,
  cursor?: DownloadCursor,
): Promise<{ bytes: Uint8Array; next: DownloadCursor | undefined }> {
  let { after, before } = cursor ?? { after: 0, before: (await lastSeq(db)) + 1 };
  const range = { after, before, order: "asc", limit: PIECE_GAMES, bytes: pieceBytes } as const;
  const { rows, hasMore } = await findRows(db, filter, range, format === "jsonl");
  const recordOf = await recordReader(db, rows);
  // Unlike a Buffer from Node's shared pool, this one can be moved to another thread.
  let bytes = Buffer.allocUnsafeSlow(pieceBytes);
  let size = bytes.write(formatGames([], format, { first: !cursor }));
  let isFull = false;
  for (const some of chunks(rows, GAMES_AT_ONCE)) {
    const text = formatGames(some.map(recordOf), format, { first: false });
    isFull = size + MAX_BYTES_PER_CHARACTER * text.length > bytes.length;
    if (isFull) {
      // A reader may leave the piece unread for long, so it gets no more room than it needs.
      const exact = Buffer.allocUnsafeSlow(size + Buffer.byteLength(text));
      bytes.copy(exact, 0, 0, size);
      bytes = exact;
    }
    size += bytes.write(text, size);
    after = some[some.length - 1].seq;
    if (isFull) break;
  }
  return {
    bytes: bytes.subarray(0, size),
    next: isFull || hasMore ? { after, before } : undefined,
  };
}
