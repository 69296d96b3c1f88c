import type { FileFormat } from "../../protocol/limits.js";
import { type Filling, piecesIn } from "../notation/room.js";
import type { GameFilter } from "../store/games.js";
import type { Store } from "../store/queries.js";

/** Text from the store's threads. Each piece holds only until the next is asked for. */
export type Pieces = AsyncGenerator<Uint8Array | string>;

/** Several times a usual page. Only what is written to takes up memory. */
const ROOM_BYTES = 2 ** 21;
const MAX_SPARE_ROOMS = 32;

/** The collector takes no account of shared memory, so it might leave much of it lying. */
const spareRooms: SharedArrayBuffer[] = [];

const takeRoom = (): SharedArrayBuffer => spareRooms.pop() ?? new SharedArrayBuffer(ROOM_BYTES);

function giveBack(...rooms: SharedArrayBuffer[]): void {
  if (spareRooms.length < MAX_SPARE_ROOMS) spareRooms.push(...rooms);
}

/** The text that one query writes. It rejects, before there is any, if the query fails. */
export async function writtenBy(query: (memory: SharedArrayBuffer) => Promise<Filling>): Promise<Pieces> {
  const room = takeRoom();
  const filling = await query(room);
  return (async function* () {
    try {
      yield* piecesIn(room, filling);
    } finally {
      giveBack(room);
    }
  })();
}

/** Every matching game, oldest first. The next page is read while this one is being used. */
export async function* transcripts(store: Store, filter: GameFilter, format: FileFormat): Pieces {
  const rooms = [takeRoom(), takeRoom()];
  let pending: ReturnType<Store["report"]["transcriptPage"]> | undefined;
  try {
    pending = store.report.transcriptPage(filter, format, rooms[0]);
    while (pending) {
      const { filling, next }: Awaited<typeof pending> & object = await pending;
      const pieces = piecesIn(rooms[0], filling);
      rooms.reverse();
      pending = next && store.report.transcriptPage(filter, format, rooms[0], next);
      // Its failure is thrown when its turn comes, and must not count as unhandled until then.
      pending?.catch(() => {});
      yield* pieces;
    }
  } finally {
    await pending?.catch(() => {});
    giveBack(...rooms);
  }
}
