/** The opening book's generator, a maintainer's script: see docs/solver.md. */
import { appendFileSync, readFileSync, truncateSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { Command } from "commander";
import { Piscina } from "piscina";
import { identify } from "../src/solver/classic/board.js";
import { BOOK_STONES } from "../src/solver/classic/book.js";
import { type Findings, isSettled, openingPositions, packBook } from "../src/solver/classic/book-builder.js";
import { merge } from "../src/solver/classic/table.js";
import { packagePath } from "../src/support/package-path.js";
import type { BookThreadData } from "./make-book-thread.js";

/** The progress file is a log of records, each a key and an entry as two doubles. */
const RECORD_BYTES = 16;
const BATCH_SIZE = 16;
const REPORT_EVERY_MS = 30_000;

function readProgress(path: string): { findings: Findings; wholeBytes: number } {
  const bytes = readFileSync(path);
  const wholeBytes = bytes.length - (bytes.length % RECORD_BYTES);
  const numbers = new Float64Array(Uint8Array.from(bytes.subarray(0, wholeBytes)).buffer);
  const findings: Findings = new Map();
  for (let at = 0; at < numbers.length; at += 2)
    findings.set(numbers[at], merge(findings.get(numbers[at]) ?? 0, numbers[at + 1]));
  return { findings, wholeBytes };
}

async function generate(path: string, options: { threads: number; tableMib: number }) {
  appendFileSync(path, "");
  const { findings, wholeBytes } = readProgress(path);
  // A run that was killed may have left half a record.
  truncateSync(path, wholeBytes);
  const all = openingPositions().filter((board) => board.stones === BOOK_STONES);
  const todo = all.filter((board) => !isSettled(findings.get(identify(board).key)));
  const table = new SharedArrayBuffer(options.tableMib * 2 ** 20);
  const pool = new Piscina({
    filename: packagePath("dist/scripts/make-book-thread.js"),
    minThreads: options.threads,
    maxThreads: options.threads,
    workerData: { table, findings } satisfies BookThreadData,
  });
  const startMs = performance.now();
  let solved = 0;
  const report = (): void => {
    const left = todo.length - solved;
    const minutesLeft = (((performance.now() - startMs) / Math.max(solved, 1)) * left) / 60_000;
    const cpuSeconds = process.cpuUsage().user / 1e6;
    console.error(
      `${new Date().toISOString()} ${all.length - left} of ${all.length} solved, ` +
        `${cpuSeconds.toFixed(0)} CPU s, about ${minutesLeft.toFixed(0)} min to go`,
    );
  };
  const ticker = setInterval(report, REPORT_EVERY_MS);
  const batches = Array.from({ length: Math.ceil(todo.length / BATCH_SIZE) }, async (_, index) => {
    const boards = todo.slice(index * BATCH_SIZE, (index + 1) * BATCH_SIZE);
    const found: Float64Array = await pool.run(boards);
    appendFileSync(path, new Uint8Array(found.buffer));
    solved += boards.length;
  });
  await Promise.all(batches);
  clearInterval(ticker);
  report();
  await pool.destroy();
}

const program = new Command("make-book");
program
  .command("generate <progress>")
  .description("solve every 8-stone position that the progress file lacks")
  .option("--threads <n>", "threads", Number, availableParallelism())
  .option("--table-mib <n>", "the shared table: a power of two up to 4096", Number, 1024)
  .action(generate);
program
  .command("pack <progress> <book>")
  .description("write the book from the progress so far")
  .action((progress: string, book: string) => {
    writeFileSync(book, packBook(readProgress(progress).findings));
  });
await program.parseAsync();
