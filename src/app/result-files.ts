import { mkdir, mkdtemp, rename, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Standing } from "../../protocol/results.js";
import { csvText } from "../notation/csv.js";
import type { Store } from "../store/queries.js";
import { transcripts } from "./transcripts.js";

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

/** A crash leaves the old file or the new one, never half of either. */
async function replace(path: string, content: string | AsyncIterable<string>): Promise<void> {
  await writeFile(`${path}.part`, content);
  await rename(`${path}.part`, path);
}

/** Writes `games.c4n` and `standings.csv` from the database. */
export async function writeResultFiles(
  store: Store,
  folder: string,
  competition: number,
  standings: Standing[],
): Promise<ResultFiles> {
  const files = { folder, transcripts: join(folder, "games.c4n"), standings: join(folder, "standings.csv") };
  await replace(files.transcripts, transcripts(store, { competition }, "centre"));
  await replace(
    files.standings,
    csvText([[...COLUMNS], ...standings.map((row) => COLUMNS.map((column) => row[column]))]),
  );
  return files;
}
