import { mkdir, mkdtemp } from "node:fs/promises";
import { join } from "node:path";
import type { Standing } from "../../../protocol/results.js";
import { csvText } from "../../notation/csv.js";
import { replaceFile } from "../replace-file.js";

const RESULTS_FOLDER = "c4arena-results";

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

export interface ResultFiles {
  folder: string;
  transcripts: string;
  standings: string;
}

/** Makes a folder that no other run has, named by the time. */
export async function newResultsFolder(): Promise<string> {
  await mkdir(RESULTS_FOLDER, { recursive: true });
  const time = new Date().toISOString().slice(0, 16).replace("T", "-").replace(":", "");
  return mkdtemp(join(RESULTS_FOLDER, `${time}-`));
}

/** Writes `games.c4n` and `standings.csv`. */
export async function writeResultFiles(
  folder: string,
  transcripts: AsyncIterable<Uint8Array | string>,
  standings: Standing[],
): Promise<ResultFiles> {
  const files = { folder, transcripts: join(folder, "games.c4n"), standings: join(folder, "standings.csv") };
  await replaceFile(files.transcripts, transcripts);
  await replaceFile(
    files.standings,
    csvText([[...COLUMNS], ...standings.map((row) => COLUMNS.map((column) => row[column]))]),
  );
  return files;
}
