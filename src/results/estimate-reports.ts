import { splitVersion } from "../../protocol/names.js";
import type { GameRecord } from "../../protocol/record.js";
import type { Standing } from "../../protocol/results.js";
import { judgementOf, type Misjudgement, type Stage } from "../solver/estimates.js";

/** A summary looks at this many of each bot's latest games. */
const SAMPLE_GAMES = 200;
const WORST = 3;

/** How a bot's `value` held up in a tournament. `stone` counts from 1, as the `move` of a replay's address does. */
export interface EstimateReport {
  name: string;
  /** How many of its latest games were looked at. */
  games: number;
  stages: Stage[];
  worst: ({ game: string; stone: number } & Pick<Misjudgement, "believed" | "truth">)[];
}

/** Reports on each bot that sent a `value`. `latestGames` is given a bot as `name@version`. */
export async function estimateReports(
  standings: Standing[],
  latestGames: (bot: string, limit: number) => Promise<GameRecord[]>,
): Promise<EstimateReport[]> {
  const reports: EstimateReport[] = [];
  for (const { name, version, info } of standings) {
    if (!info?.value) continue;
    const bot = splitVersion(name).name;
    const games = await latestGames(`${bot}@${version}`, SAMPLE_GAMES);
    const judgement = judgementOf(games, ({ red, redVersion = 1 }) => (red === bot && redVersion === version ? 1 : 2));
    if (!judgement) continue;
    const worst = judgement.worst
      .slice(0, WORST)
      .map(({ game, index, believed, truth }) => ({ game: game.id as string, stone: index + 1, believed, truth }));
    reports.push({ name, games: games.length, stages: judgement.stages, worst });
  }
  return reports;
}
