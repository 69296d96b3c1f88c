import { statSync } from "node:fs";
import { availableParallelism } from "node:os";
import type { Format } from "../../protocol/limits.js";
import { NotationError } from "../notation/fault.js";
import type { ReadOptions } from "../notation/read.js";
import { piecesIn } from "../notation/room.js";
import { findSeam } from "../notation/seam.js";
import { packagePath } from "../package-path.js";
import { type ConvertedSection, readBytes } from "./threads/convert.js";

/** Below this, starting threads costs more than they save. */
export const LARGE_FILE_BYTES = 8 * 2 ** 20;
const SECTION_BYTES = 128 * 2 ** 10;
const EXCERPT_BYTES = 8 * 2 ** 10;
/** A section's output is held whole, so a file with a longer stretch between seams is streamed instead. */
const MAX_SECTION_BYTES = 8 * SECTION_BYTES;
/** Each costs about 40 MB. */
const THREADS = 2;
const SECTIONS_AHEAD = THREADS * 2;
/** Enough for digit strings as records, which grow the most. Only what is written to takes up memory. */
const ROOM_BYTES = 64 * SECTION_BYTES;

/** The offsets that cut a file into sections, from 0 to its size; undefined if threads would not help. */
export function planSections(path: string): number[] | undefined {
  try {
    const { size } = statSync(path);
    if (size < LARGE_FILE_BYTES || availableParallelism() < THREADS) return undefined;
    const cuts = [0];
    for (let at = SECTION_BYTES; at < size; at += SECTION_BYTES) {
      // In Latin-1 a character is a byte, and seams are ASCII.
      const seam = findSeam(readBytes(path, at, at + EXCERPT_BYTES).toString("latin1"));
      if (seam >= 0) cuts.push(at + seam);
      else if (at - cuts[cuts.length - 1] > MAX_SECTION_BYTES) return undefined;
    }
    return [...cuts, size];
  } catch {
    // Streaming the file meets the same problem, and reports it.
    return undefined;
  }
}

/** Converts the sections between `cuts` on threads, and yields them in order. Each output lasts until the next is asked for. */
export async function* convertSections(
  path: string,
  cuts: number[],
  options: ReadOptions,
  format: Format,
): AsyncGenerator<{ output: (Uint8Array | string)[]; games: number; errors: NotationError[] }> {
  const { Piscina } = await import("piscina");
  const pool = new Piscina({
    filename: packagePath("dist/src/app/threads/convert.js"),
    minThreads: THREADS,
    maxThreads: THREADS,
    concurrentTasksPerWorker: 2,
    resourceLimits: { maxYoungGenerationSizeMb: 12, maxOldGenerationSizeMb: 256 },
  });
  const rooms = Array.from({ length: SECTIONS_AHEAD }, () => new SharedArrayBuffer(ROOM_BYTES));
  const running: Promise<ConvertedSection>[] = [];
  let linesBefore = 0;
  try {
    for (let section = 0, next = 0; section < cuts.length - 1; section++) {
      for (; next < cuts.length - 1 && running.length < SECTIONS_AHEAD; next++) {
        const memory = rooms[next % SECTIONS_AHEAD];
        const task = pool.run({ path, start: cuts[next], end: cuts[next + 1], options, format, memory });
        // Its failure is thrown when its turn comes, and must not count as unhandled until then.
        task.catch(() => {});
        running.push(task);
      }
      const { filling, games, lines, errors } = await (running.shift() as Promise<ConvertedSection>);
      const output = piecesIn(rooms[section % SECTIONS_AHEAD], filling);
      const located = errors.map(({ line, move, reason }) => new NotationError(path, linesBefore + line, move, reason));
      linesBefore += lines;
      yield { output, games, errors: located };
    }
  } finally {
    await pool.destroy();
  }
}
