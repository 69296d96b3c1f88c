import type { GameRecord } from "../../protocol/record.js";
import type { Colour } from "../game/types.js";
import { isBlunder } from "../notation/turns.js";
import { type Judgement, judgementOf } from "../solver/estimates.js";
import type { StoredBot } from "../store/bots.js";
import { findGames } from "../store/games.js";
import type { Db } from "../store/schema.js";

const SAMPLE_GAMES = 60;
const LISTED_GAMES = 10;
const WORST_BLUNDERS = 4;
const WORST_MISJUDGEMENTS = 8;

/** The upper ends of the classes that reply times are counted in. One more class holds all that are slower. */
export const REPLY_CLASSES_MS = [1, 3, 10, 30, 100, 300, 1000, 3000];

export interface Blunder {
  game: GameRecord;
  /** Its place in the game's moves. */
  index: number;
}

/** How a bot has played lately. */
export interface RecentForm {
  /** The latest of the games that were looked at. */
  games: GameRecord[];
  sampled: number;
  analysed: number;
  blunders: Blunder[];
  judgement: Judgement | undefined;
  replies: { counts: number[]; medianMs: number; p95Ms: number; slowestMs: number; timeouts: number } | undefined;
}

/** How far the theoretical result fell: 2 from a win to a loss, else 1. */
function dropOf({ game: { moves }, index }: Blunder): number {
  const [before, move] = [moves[index - 1], moves[index]];
  if (before?.value === undefined || move.value === undefined) return 1;
  return (before.player === move.player ? before.value : -before.value) - move.value;
}

/** If two blunders cost the same, the one nearer to the end of its game is worse, since it was easier to see. */
const worseFirst = (one: Blunder, other: Blunder): number =>
  dropOf(other) - dropOf(one) || one.game.moves.length - one.index - (other.game.moves.length - other.index);

/** How long the referee waited in each of these games, which were lost by a timeout. */
async function waitsIn(db: Db, games: GameRecord[]): Promise<number[]> {
  if (games.length === 0) return [];
  const rows = await db
    .selectFrom("games")
    .innerJoin("forfeits", "forfeits.game", "games.seq")
    .select("evidence")
    .where(
      "games.id",
      "in",
      games.map(({ id }) => id as string),
    )
    .execute();
  return rows.map(({ evidence }) => JSON.parse(evidence).elapsedMs);
}

function repliesOf(repliesMs: number[], timeoutsMs: number[]): RecentForm["replies"] {
  const timesMs = [...repliesMs, ...timeoutsMs];
  if (timesMs.length === 0) return undefined;
  const sorted = Float64Array.from(timesMs).sort();
  const counts: number[] = new Array(REPLY_CLASSES_MS.length + 1).fill(0);
  for (const ms of sorted) counts[REPLY_CLASSES_MS.findLastIndex((limit) => ms >= limit) + 1]++;
  const quantile = (share: number): number => sorted[Math.ceil(share * sorted.length) - 1];
  return {
    counts,
    medianMs: quantile(0.5),
    p95Ms: quantile(0.95),
    slowestMs: quantile(1),
    timeouts: timeoutsMs.length,
  };
}

type Version = Pick<StoredBot, "id" | "name" | "version">;

/** Looks at a fixed number of the latest games of a bot's version under some rules, or in one competition. */
export async function recentForm(db: Db, bot: Version, rules: string, competition?: number): Promise<RecentForm> {
  const { games } = await findGames(db, { bot, rules, competition }, { limit: SAMPLE_GAMES });
  const colourIn = (game: GameRecord): Colour =>
    game.red === bot.name && (game.redVersion ?? 1) === bot.version ? 1 : 2;
  const timedOut = games.filter(
    (game) => game.termination === "timeout" && game.result === (colourIn(game) === 1 ? "0-1" : "1-0"),
  );
  const worstOfEach = games.flatMap((game) =>
    game.moves
      .flatMap((move, index) => (move.player === colourIn(game) && isBlunder(move) ? { game, index } : []))
      .sort(worseFirst)
      .slice(0, 1),
  );
  const judgement = judgementOf(games, colourIn);
  return {
    games: games.slice(0, LISTED_GAMES),
    sampled: games.length,
    analysed: games.filter((game) => game.analysis).length,
    blunders: worstOfEach.sort(worseFirst).slice(0, WORST_BLUNDERS),
    judgement: judgement && { ...judgement, worst: judgement.worst.slice(0, WORST_MISJUDGEMENTS) },
    replies: repliesOf(
      games.flatMap((game) => game.moves.flatMap((move) => (move.player === colourIn(game) ? (move.ms ?? []) : []))),
      await waitsIn(db, timedOut),
    ),
  };
}
