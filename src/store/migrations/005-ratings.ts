import { type Kysely, sql } from "kysely";

interface Point {
  version: number;
  rules: string;
  games: number;
  at: number;
  rating: number;
  low: number;
  high: number;
}

const SCALE = 1500;
/** The points of one fit were stamped one by one, within this time. */
const SAME_FIT_MS = 5;
const ROWS_PER_INSERT = 500;

const sum = (numbers: number[]): number => numbers.reduce((total, number) => total + number, 0);

/** Groups points, which are in order of time, by the fit that made them. */
function fitsOf(points: Point[]): Point[][] {
  const fits: Point[][] = [];
  for (const point of points) {
    const last = fits.at(-1);
    if (last && point.at - last[0].at <= SAME_FIT_MS) last.push(point);
    else fits.push([point]);
  }
  return fits;
}

/**
 * Moves one leaderboard's points from a scale whose mean was 1500 to one on which the anchor is 1500. A fit that has a
 * point of the anchor's is moved exactly. For any other, the move follows from the old mean, given that each bot without
 * a point in it still stood where its last one put it. `goneAt` says when a version left the leaderboard.
 */
export function pinned(points: Point[], anchors: Set<number>, goneAt: Map<number, number>): Point[] {
  const moved: Point[] = [];
  const listed = new Map<number, number>();
  let shift = 0;
  let anchorError: number | undefined;
  for (const fit of fitsOf(points)) {
    for (const { version } of fit) listed.delete(version);
    for (const version of listed.keys()) if ((goneAt.get(version) ?? Infinity) < fit[0].at) listed.delete(version);
    const excess = sum([...listed.values(), ...fit.map(({ rating }) => rating)]) - SCALE * (listed.size + fit.length);
    if (listed.size > 0) shift = excess / listed.size;
    const anchor = fit.find(({ version }) => anchors.has(version));
    if (anchor) {
      const correction = SCALE - anchor.rating - shift;
      shift += correction;
      for (const [version, rating] of listed) listed.set(version, rating + correction);
      // Until the anchor's first point, the scale's origin was a guess.
      if (anchorError === undefined) for (const point of moved) point.rating += correction;
      anchorError = (anchor.high - anchor.low) / 2;
    }
    for (const point of fit) {
      const error = anchors.has(point.version) ? 0 : Math.hypot((point.high - point.low) / 2, anchorError ?? 0);
      listed.set(point.version, point.rating + shift);
      moved.push({ ...point, rating: point.rating + shift, low: -error, high: error });
    }
  }
  if (anchorError === undefined) return points;
  return moved.map(({ rating, low, high, ...point }) => ({
    ...point,
    rating: Math.round(rating),
    low: Math.round(rating + low),
    high: Math.round(rating + high),
  }));
}

async function pinHistory(db: Kysely<{ ratings: Point }>): Promise<void> {
  // The time of a retirement was not stored, so the bot's last game stands for it.
  const { rows: versions } = await sql<{ id: number; url: string; goneAt: number | null }>`
    select versions.id, url, coalesce(
      (select "createdAt" from versions as next where next.bot = bots.id and next.number = versions.number + 1),
      case when state = 'retired' then
        (select max("endedAt") from games where "redBot" = bots.id or "yellowBot" = bots.id) end
    ) as "goneAt"
    from versions join bots on bots.id = versions.bot`.execute(db);
  const anchors = new Set(versions.filter(({ url }) => url === "house:greedy").map(({ id }) => id));
  const goneAt = new Map(versions.map(({ id, goneAt }) => [id, goneAt ?? Infinity]));
  for (const { rules } of await db.selectFrom("ratings").select("rules").distinct().execute()) {
    const old = await db.selectFrom("ratings").selectAll().where("rules", "=", rules).orderBy("at").execute();
    const points = pinned(old, anchors, goneAt);
    await db.deleteFrom("ratings").where("rules", "=", rules).execute();
    for (let at = 0; at < points.length; at += ROWS_PER_INSERT)
      await db
        .insertInto("ratings")
        .values(points.slice(at, at + ROWS_PER_INSERT))
        .execute();
  }
}

/** Adds the admin's sanctions, outages and where an old version was. Pins the rating history to the house bot greedy. */
export async function up(db: Kysely<unknown>): Promise<void> {
  const statements = [
    sql`alter table bots add column "pausedBy" text`,
    sql`alter table bots add column "disqualifiedAt" bigint`,
    sql`alter table versions add column place text`,
    sql`create table outages (bot integer not null, rules text not null, since bigint not null, primary key (bot, rules))`,
  ];
  for (const statement of statements) await statement.execute(db);
  await pinHistory(db as Kysely<{ ratings: Point }>);
}
