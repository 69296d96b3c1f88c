// Makes a data folder with many bots and games: `tsx test/bench/big-arena.ts FOLDER [BOTS] [GAMES] [BOT_URL]`.
import { cpSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { sql } from "kysely";
import { Position, seededRandom } from "../../src/game/index.js";
import { pick } from "../../src/game/random.js";
import { resultOf } from "../../src/game/types.js";
import { timeOrderedId } from "../../src/referee/ids.js";
import { accuracyOf, analyseGame } from "../../src/solver/index.js";
import { LANES } from "../../src/store/queries.js";
import { openSqlite } from "../../src/store/sqlite.js";
import { recordOf } from "../solver/support.js";

const BATCH = 20_000;
/** As on a ladder, a bot meets those near it in strength. */
const NEIGHBOURS = 60;
/** Analysing a million games would take a day, so they are drawn from this many. */
const DISTINCT_GAMES = 500;

function randomGame(random) {
  const position = new Position();
  while (!position.outcome) position.play(pick(position.legalCells(), random));
  const { winner, termination } = position.outcome;
  const timesMs = position.moves.slice(2).map(() => Math.round(random() * 2000) / 100);
  return {
    winner,
    position,
    game: { cells: position.moves, opening: 2, timesMs, notes: [], result: resultOf(winner), termination },
  };
}

const infosOf = ({ timesMs, opening }, random) =>
  timesMs.map((_, at) => [
    opening + at,
    { value: Math.round(200 * random() - 100) / 100, depth: 9, nodes: 81_234, tokens: 512 },
  ]);

function analysisOf({ position, game: { opening, result, termination } }) {
  const record = analyseGame({ ...recordOf(position, opening), result, termination });
  const { red, yellow } = accuracyOf(record);
  return { record, accuracy: [red, yellow] };
}

export function analysedGames(count) {
  const random = seededRandom(1);
  return Array.from({ length: count }, () => randomGame(random)).map((each) => ({
    ...each,
    analysis: analysisOf(each),
  }));
}

/** The games that are not analysed are a backlog, which keeps the solver busy throughout a benchmark. */
export async function makeBigArena(folder, options = {}) {
  const {
    bots = 1000,
    games = 1_000_000,
    url = "http://127.0.0.1:8000",
    analysedShare = 0.9,
    withInfo = false,
  } = options;
  const { db, close } = await openSqlite(folder, "owner");
  const write = (name, ...args) => db.transaction().execute((on) => LANES.write[name](on, ...args));
  const random = seededRandom(1);
  await write("setSetting", "purpose", "arena");
  const ladder = await write("openLadder", "7x6", { moveMs: 1000, bankMs: 2000 });
  const field = [];
  for (let at = 0; at < bots; at++)
    field.push(await write("addBot", `bot-${at}`, { url: `${url}/${at}`, trusted: true, rules: ["7x6"] }));

  const pool = Array.from({ length: DISTINCT_GAMES }, () => randomGame(random));
  if (withInfo) for (const { game } of pool) game.infos = infosOf(game, random);
  if (analysedShare > 0) for (const each of pool) each.analysis = analysisOf(each);
  const play = (pair) => {
    const weaker = Math.floor(random() * (bots - 1));
    const stronger = Math.min(bots - 1, weaker + 1 + Math.floor(random() * NEIGHBOURS));
    const { winner, game, analysis } = pick(pool, random);
    const strongerWins = random() < 1 / (1 + 10 ** ((-1.5 * (stronger - weaker)) / 400));
    const [red, yellow] = ((winner === 1) === strongerWins ? [stronger, weaker] : [weaker, stronger]).map(
      (at) => field[at],
    );
    const slot = { competition: ladder.id, red: red.versionId, yellow: yellow.versionId, pair };
    return {
      ...game,
      ...slot,
      analysis,
      id: timeOrderedId(),
      redBot: red.id,
      yellowBot: yellow.id,
      rules: "7x6",
      endedAt: Date.now(),
    };
  };
  for (let made = 0; made < games; made += BATCH) {
    const batch = Array.from({ length: Math.min(BATCH, games - made) }, (_, at) => play(made + at + 1));
    await write("addGames", batch);
    const analysed = batch.slice(0, Math.max(0, analysedShare * games - made));
    await write(
      "addAnalyses",
      analysed.map(({ id, analysis }) => ({ ...analysis, record: { ...analysis.record, id } })),
    );
  }
  // They stand for a year's games, not for today's.
  await db.updateTable("totals").set({ day: 0 }).execute();
  await close();
}

/** A new arena with its bots at `url`: a copy of the folder that BIG_ARENA names, if any, which saves minutes. */
export async function provideBigArena(folder, options) {
  if (!process.env.BIG_ARENA) return makeBigArena(folder, options);
  cpSync(process.env.BIG_ARENA, folder, { recursive: true });
  const { db, close } = await openSqlite(folder, "owner");
  await db
    .updateTable("bots")
    .set({ url: sql`${options.url} || '/' || name` })
    .execute();
  await close();
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const [folder, bots = 1000, games = 1_000_000, url] = process.argv.slice(2);
  await makeBigArena(folder, { bots: Number(bots), games: Number(games), url });
}
