import type { FileFormat } from "../../protocol/limits.js";
import type { GameFilter } from "../store/games.js";
import type { Store } from "../store/queries.js";
import { packagePath } from "../support/package-path.js";
import type { DownloadCursor } from "./game-bytes.js";
import type * as queries from "./queries-thread.js";

const MODULE = packagePath("dist/src/results/queries-thread.js");

/** Works out results on one of a store's threads, without any cache. Use the `read` lane only for quick work. */
export const queriesOn = (store: Store, lane: "read" | "report" = "report") => store.bind<typeof queries>(lane, MODULE);

/** The downloads that are under way divide the larger size among their pieces, since each reader may leave two unread. */
const PIECE_BYTES = { most: 2 ** 21, least: 2 ** 18 };
let downloads = 0;

/** Every matching game, oldest first, as pieces of a file. */
export async function* transcripts(
  store: Store,
  filter: GameFilter,
  format: FileFormat,
): AsyncGenerator<Uint8Array<ArrayBuffer>> {
  let cursor: DownloadCursor | undefined;
  downloads++;
  try {
    do {
      const pieceBytes = Math.max(PIECE_BYTES.least, Math.floor(PIECE_BYTES.most / downloads));
      const { bytes, next } = await queriesOn(store).downloadPiece(filter, format, pieceBytes, cursor);
      if (bytes.length > 0) yield bytes;
      cursor = next;
    } while (cursor);
  } finally {
    downloads--;
  }
}
