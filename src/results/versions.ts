import type { BotVersion } from "../../protocol/results.js";
import type { StoredBot } from "../store/bots.js";
import type { RatingPoint } from "../store/leaderboards.js";
import type { StoredVersion } from "../store/versions.js";
import type { RatedVersions } from "./rated-versions.js";
import type { Results } from "./results.js";
import type { VersionStanding } from "./standings.js";

/** A bot's page shows this many of its latest versions. */
const SHOWN_VERSIONS = 100;

type Readers = Pick<Results, "source" | "leaderboards">;

export type ChartPoint = Omit<RatingPoint, "version" | "rules">;

/** One version under one rules set. */
export interface VersionCourse {
  number: number;
  createdAt: string;
  standing: VersionStanding | undefined;
  points: ChartPoint[];
}

const dateOf = ({ createdAt }: StoredVersion): string => new Date(createdAt).toISOString();

const standingsByVersion = ({ standings, former }: RatedVersions, name: string): Map<number, VersionStanding> =>
  new Map([...standings, ...former].filter((row) => row.name === name).map((row) => [row.id, row]));

/** Every version of a bot, oldest first, with its ratings. */
export async function versionsOf({ source, leaderboards }: Readers, bot: StoredBot): Promise<BotVersion[]> {
  const versions = await source.store.read.versionsBeside(bot.versionId);
  const boards = await Promise.all(
    leaderboards.rules.map(async (rules) => ({
      rules,
      rows: standingsByVersion(await leaderboards.ratedVersions(rules), bot.name),
    })),
  );
  return versions.map((version, at) => ({
    number: version.number,
    createdAt: dateOf(version),
    replacedAt: versions[at + 1] ? dateOf(versions[at + 1]) : null,
    ratings: boards.flatMap(({ rules, rows }) => {
      const row = rows.get(version.id);
      if (!row) return [];
      const { rating, low, high, provisional, games, wins, draws, losses } = row;
      return { rules, rating, low, high, provisional, games, wins, draws, losses };
    }),
  }));
}

/** A disqualification lowers its opponents' counts of games. The points that rested on more games are left out. */
function stillValid(points: ChartPoint[]): ChartPoint[] {
  const kept: ChartPoint[] = [];
  for (const point of points.toReversed()) if (point.games < (kept[0]?.games ?? Infinity)) kept.unshift(point);
  return kept;
}

/** Why an old version cannot be played, if it cannot. `versions` are all of its bot's. */
export function whyUnplayable(
  { place, number }: StoredVersion,
  versions: StoredVersion[],
  bot: StoredBot,
): string | undefined {
  if (!place) return "Its URL was not kept.";
  const isTaken =
    place.url === bot.url || versions.some((later) => later.number > number && later.place?.url === place.url);
  return isTaken ? "A newer version has taken over its URL." : undefined;
}

/** What a bot's page shows of its versions under some rules. */
export async function progressOf({ source, leaderboards }: Readers, bot: StoredBot, rules: string) {
  const { read } = source.store;
  const [rated, all] = await Promise.all([leaderboards.ratedVersions(rules), read.versionsBeside(bot.versionId)]);
  const shown = all.slice(-SHOWN_VERSIONS);
  const history = await read.ratingHistory(
    shown.map(({ id }) => id),
    rules,
  );
  const rows = standingsByVersion(rated, bot.name);
  const versions = shown.map((version): VersionCourse => {
    const standing = rows.get(version.id);
    const stored = history.filter((point) => point.version === version.id);
    const points = standing ? stillValid([...stored, { ...standing, at: Date.now() }]) : [];
    return { number: version.number, createdAt: dateOf(version), standing, points };
  });
  const previous = all.at(-2);
  return { versions, gain: rated.gains.get(bot.versionId), noMatch: previous && whyUnplayable(previous, all, bot) };
}
