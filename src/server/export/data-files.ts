import { promisify } from "node:util";
import { gzip } from "node:zlib";
import type { GameRecord } from "../../../protocol/record.js";
import type { ShowData } from "../../../protocol/show.js";
import { queriesOn } from "../../results/queries.js";
import type { Results } from "../../results/results.js";
import { SolverPool } from "../../solver/pool.js";
import type { GameRow } from "../../store/game-records.js";
import { packAnalysis } from "../../store/packed-analysis.js";
import type { Store } from "../../store/queries.js";
import { chunkName, DATA_CALLBACK, dataFile, type GameIndex } from "../views/exported.js";
import type { SiteFolder } from "./site-folder.js";

/** Higher levels take twice as long and save a tenth. */
const GZIP_LEVEL = 4;

/** A script that hands `data` to the page as compressed JSON, in base64. */
export async function addData(site: SiteFolder, name: string, data: object): Promise<void> {
  const packed = await promisify(gzip)(JSON.stringify(data), { level: GZIP_LEVEL });
  await site.add(dataFile(name), `${DATA_CALLBACK}("${name}","${packed.toString("base64")}");\n`);
}

/** The ids of the deciding games that the solver has not seen, the last match first. */
export const unanalysedIn = ({ rounds }: ShowData): string[] =>
  rounds.flatMap(({ matches }) => matches.flatMap(({ game }) => (game && !game.analysed ? game.id : []))).reverse();

/** Analyses as many of these games as the time allows, in their order. Nothing is stored. */
export async function analyseFor(ms: number, ids: string[], { games }: Results): Promise<Map<string, GameRecord>> {
  const analysed = new Map<string, GameRecord>();
  if (ms === 0 || ids.length === 0) return analysed;
  // The pages are written meanwhile, and come first.
  const pool = new SolverPool({ background: true });
  const [signal, queue] = [AbortSignal.timeout(ms), ids.values()];
  async function work(): Promise<void> {
    for (const id of queue) analysed.set(id, await pool.analyse(await games.get(id), { signal }));
  }
  const outcomes = await Promise.allSettled(Array.from({ length: pool.threads }, work));
  await pool.close();
  for (const outcome of outcomes) if (outcome.status === "rejected" && !signal.aborted) throw outcome.reason;
  return analysed;
}

/** Writes a tournament's games in chunks, with the analyses in `analysed` added. */
export async function addGames(
  site: SiteFolder,
  store: Store,
  competition: number,
  analysed: Map<string, GameRecord>,
): Promise<GameIndex["chunks"]> {
  function withAnalysis(row: GameRow): GameRow {
    const record = analysed.get(row.id);
    return record ? { ...row, complete: record.analysis === "complete" ? 1 : 0, moves: packAnalysis(record) } : row;
  }
  const chunks: GameIndex["chunks"] = [];
  let { rows, hasMore } = await queriesOn(store).gameChunk(competition, 0);
  while (rows.length > 0) {
    const ids = rows.map(({ id }) => id).sort();
    const [red, yellow] = [rows.map((row) => row.red), rows.map((row) => row.yellow)];
    const name = chunkName(chunks.push({ least: ids[0], most: ids[ids.length - 1], red, yellow }) - 1);
    // The store's thread reads the next chunk while this one is written.
    [{ rows, hasMore }] = await Promise.all([
      hasMore ? queriesOn(store).gameChunk(competition, rows[rows.length - 1].seq) : { rows: [], hasMore },
      addData(site, name, rows.map(withAnalysis)),
    ]);
  }
  return chunks;
}
