import { hash, randomInt } from "node:crypto";
import { createReadStream, existsSync, statSync } from "node:fs";
import { mkdir, mkdtemp, readFile, rename } from "node:fs/promises";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import type { Standing, Tournament, TournamentStanding } from "../../protocol/results.js";
import { csvText } from "../notation/csv.js";
import type { Store } from "../store/queries.js";
import { UsageError } from "../support/errors.js";
import { replaceFile } from "../support/replace-file.js";
import { infoColumns } from "./info-columns.js";

const RESULTS_FOLDER = "c4arena-results";
const TRANSCRIPTS = "games.c4n";
const STANDINGS = "standings.csv";
const GRADES = "grades.csv";
/** Only the folder of a run in an arena has this, in place of the database. */
const RECORDS = "games.jsonl";
export const LOGS = "logs";
/** All that a run leaves in its folder. A database's log is part of it. */
const RUN_FILES = [TRANSCRIPTS, RECORDS, STANDINGS, GRADES, "c4arena.db", "c4arena.db-wal", "c4arena.db-shm"];
/** More than the longest game takes, with the longest comment on every stone. */
const LAST_GAME_BYTES = 4 * 2 ** 20;

const COLUMNS = [
  "rank",
  "name",
  "games",
  "wins",
  "draws",
  "losses",
  "forfeits",
  "unplayed",
  "points",
  "rating",
  "low",
  "high",
  "accuracy",
  "accuracyGames",
  "replyMs",
] as const satisfies (keyof Standing)[];

/** These follow, if any bot has them. */
const STAGE_COLUMNS = [
  "byes",
  "walkovers",
  "opponentPoints",
  "mainPoints",
  "seed",
] as const satisfies (keyof TournamentStanding)[];

type Ranked = Pick<Tournament, "standings" | "entries">;

export interface ResultFiles {
  folder: string;
  transcripts: string;
  standings: string;
  grades: string;
  /** Present if the games were played in an arena. */
  records?: string;
}

const timeText = (): string => new Date().toISOString().slice(0, 16).replace("T", "-").replace(":", "");

/** Makes a folder that no other run has, named by the time. */
export async function newResultsFolder(): Promise<string> {
  await mkdir(RESULTS_FOLDER, { recursive: true });
  return mkdtemp(join(RESULTS_FOLDER, `${timeText()}-`));
}

export const hasResults = (folder: string): boolean => RUN_FILES.some((name) => existsSync(join(folder, name)));

/** Moves a run's files into a new folder inside theirs, and returns its path. The database must be closed. */
export async function setAside(folder: string): Promise<string> {
  const aside = await mkdtemp(join(folder, `before-${timeText()}-`));
  for (const name of [...RUN_FILES, LOGS])
    if (existsSync(join(folder, name))) await rename(join(folder, name), join(aside, name));
  return aside;
}

const sizeOf = (path: string): number => statSync(path, { throwIfNoEntry: false })?.size ?? 0;

/** Transcripts are written oldest first, so a database that has a file's last game has them all. */
async function hasLastGame(store: Store, path: string): Promise<boolean> {
  const tail = await text(createReadStream(path, { start: Math.max(0, sizeOf(path) - LAST_GAME_BYTES) }));
  const id = [...tail.matchAll(/^\[Game "([\w-]+)"\]/gm)].at(-1)?.[1];
  return id !== undefined && store.read.hasGame(id);
}

/** A run writes its files from the database, so it must not start if they hold something that the database lacks. */
export async function refuseForeignFiles(store: Store, folder: string): Promise<void> {
  const [transcripts, standings] = [join(folder, TRANSCRIPTS), join(folder, STANDINGS)];
  const foreign =
    sizeOf(transcripts) > 0 && !(await hasLastGame(store, transcripts))
      ? transcripts
      : sizeOf(standings) > 0 && !(await store.read.getSetting("purpose")) && standings;
  if (!foreign) return;
  throw new UsageError(
    `${foreign} holds results that the c4arena.db beside it does not have, and this run would overwrite them. Restore that database, choose another folder, or add --fresh to set them aside.`,
  );
}

export function standingsText({ standings, entries = [] }: Ranked): string {
  const rows = [[...COLUMNS], ...standings.map((row) => COLUMNS.map((column) => row[column]))];
  const repointed = new Map(entries.map(({ name, repointedAt }) => [name, repointedAt]));
  const optional = [
    ...STAGE_COLUMNS.map((column) => [column, ...standings.map((row) => row[column])]),
    ["repointedAt", ...standings.map(({ name }) => repointed.get(name))],
  ].filter(([, ...cells]) => cells.some((cell) => cell !== undefined));
  const further = [...optional, ...infoColumns(standings)];
  return csvText(rows.map((row, at) => [...row, ...further.map((column) => column[at])]));
}

/**
 * A teacher may have added marks to the grades, or keep a file of that name. Unless it is just as the last run wrote it,
 * it gets another name. `next` is the text that is about to take its place.
 */
export async function keepEditedGrades(store: Store, folder: string, next: string): Promise<void> {
  const path = join(folder, GRADES);
  const isEdited =
    sizeOf(path) > 0 && hash("sha256", await readFile(path)) !== (await store.read.getSetting("gradesHash"));
  if (isEdited) await rename(path, path.replace(/\.csv$/, `-before-${timeText()}-${randomInt(1e6)}.csv`));
  await store.write.setSetting("gradesHash", hash("sha256", next));
}

/** Writes `games.jsonl`, which has what transcripts lack: each move's time and `info`. Returns its path. */
export async function writeRecords(folder: string, records: AsyncIterable<string>): Promise<string> {
  const path = join(folder, RECORDS);
  await replaceFile(path, records);
  return path;
}

/** Writes `games.c4n`, `standings.csv` and `grades.csv`. */
export async function writeResultFiles(
  folder: string,
  transcripts: AsyncIterable<Uint8Array | string>,
  report: Ranked,
  grades: string,
): Promise<ResultFiles> {
  const files = {
    folder,
    transcripts: join(folder, TRANSCRIPTS),
    standings: join(folder, STANDINGS),
    grades: join(folder, GRADES),
  };
  await replaceFile(files.transcripts, transcripts);
  await replaceFile(files.standings, standingsText(report));
  // A class list may hold URLs, secrets and personal data.
  await replaceFile(files.grades, grades, 0o600);
  return files;
}
