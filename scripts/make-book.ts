/** The opening book's generator, a maintainer's script: see docs/solver.md. */
import { appendFileSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { Command } from "commander";
import { Piscina } from "piscina";
import { BOOK_STONES, Book } from "../src/solver/book/book.js";
import type { Board } from "../src/solver/flat/board.js";
import { packagePath } from "../src/support/package-path.js";
import { isSettled, packBook, RECORD_BYTES, readFindings } from "./book/findings.js";
import { keyOf, likelyPositions, openingPositions } from "./book/positions.js";
import type { Batch, BookThreadData } from "./book/thread.js";

const BATCH_SIZE = 64;
const REPORT_EVERY_MS = 30_000;
/** The moves of later positions take too little search to be worth their room. */
const LIKELY_STONES = 11;
/** The likely positions are taken in tiers of this many, the likeliest first. */
const TIER_SIZE = 40_000;

/** Within a tier, a position comes after those that it leads to and next to those that share most of its search. */
function likeliest(count: number): Board[] {
  const likely = likelyPositions(BOOK_STONES, LIKELY_STONES).sort((a, b) => b.chance - a.chance);
  return likely
    .slice(0, count)
    .map(({ board, path }, rank) => ({ board, tier: Math.floor(rank / TIER_SIZE), order: `${path}~` }))
    .sort((a, b) => a.tier - b.tier || (a.order < b.order ? -1 : 1))
    .map(({ board }) => board);
}

async function generate(path: string, options: { threads: number; tableMib: number; likely: number }) {
  appendFileSync(path, "");
  // A run that was killed may have left half a record.
  const { size } = statSync(path);
  truncateSync(path, size - (size % RECORD_BYTES));
  const table = new SharedArrayBuffer(options.tableMib * 2 ** 20);

  async function solveAll(name: string, todo: Board[], withMoves: boolean): Promise<void> {
    const pool = new Piscina({
      filename: packagePath("dist/scripts/book/thread.js"),
      minThreads: options.threads,
      maxThreads: options.threads,
      stricterFIFO: true,
      workerData: { table, words: Book.of(readFindings(path).entries).words } satisfies BookThreadData,
    });
    let solved = 0;
    const report = (): void =>
      console.error(`${solved} of ${todo.length} ${name}, ${(process.cpuUsage().user / 1e6).toFixed(0)} CPU s`);
    const ticker = setInterval(report, REPORT_EVERY_MS);
    const batches = Array.from({ length: Math.ceil(todo.length / BATCH_SIZE) }, async (_, index) => {
      const boards = todo.slice(index * BATCH_SIZE, (index + 1) * BATCH_SIZE);
      const found: Float64Array = await pool.run({ boards, withMoves } satisfies Batch);
      appendFileSync(path, new Uint8Array(found.buffer));
      solved += boards.length;
    });
    await Promise.all(batches);
    clearInterval(ticker);
    report();
    await pool.destroy();
  }

  const { entries } = readFindings(path);
  const isOpen = (board: Board): boolean => board.stones === BOOK_STONES && !isSettled(entries.get(keyOf(board)));
  await solveAll("openings", openingPositions(BOOK_STONES).filter(isOpen), false);
  await solveAll("likely positions", likeliest(options.likely), true);
}

const program = new Command("make-book");
program
  .command("generate <progress>")
  .description("solve every 8-stone position that the progress file lacks, then the moves of the likeliest positions")
  .option("--likely <n>", "how many positions of 8 to 11 stones", Number, 480_000)
  .option("--threads <n>", "threads", Number, availableParallelism())
  .option("--table-mib <n>", "the shared table: a power of two up to 4096", Number, 1024)
  .action(generate);
program
  .command("pack <progress> <book>")
  .description("write the book from the progress so far")
  .action((progress: string, book: string) => {
    writeFileSync(book, packBook(readFindings(progress)).words);
  });
await program.parseAsync();
