import { type Fit, fitRatings, type Rating } from "./fit.js";
import { distinctGamesOf, gamesOf, type Tally } from "./tally.js";

export interface UnrankedRow {
  id: number;
  name: string;
  /** Scheduled games that it did not get to play. */
  unplayed?: number;
}

/** A row of a tournament's table or of a leaderboard. Ratings are rounded. */
export interface RankedRow extends Rating {
  rank: number;
  name: string;
  games: number;
  wins: number;
  draws: number;
  losses: number;
  /** Losses by forfeit. They are among `losses`. */
  forfeits: number;
  unplayed: number;
  points: number;
  id: number;
  provisional: boolean;
  /** Present on the anchor's row. */
  pinned?: boolean | undefined;
}

/** How a table is ordered. A function gives each entrant's sort keys, the most important first. Higher is better. */
export type RankBy = "points" | "rating" | ((id: number) => number[]);

export interface StandingsOptions {
  /** A bot with fewer distinct games than this is provisional. */
  provisionalBelow?: number;
  /** The entrants' ratings. By default they are fitted here, with a mean of 1500. */
  fit?: Fit;
}

interface Row {
  standing: RankedRow;
  distinctGames: number;
  /** What decides the rank, most important first; higher is better. */
  merits: number[];
}

const byName = new Intl.Collator("en", { numeric: true }).compare;

/**
 * The table, best first; bots that share a rank are in order of name.
 * By "points", a tie goes to the points won among the tied. By "rating", a provisional bot stands at the lower
 * end of its interval, and bots without a game come last. Games against ids that are not entrants count, but those ids get no row.
 *
 * @example
 * const entrants = [{ id: 3, name: "alpha" }, { id: 7, name: "beta" }];
 * standingsOf(entrants, [{ ...emptyTally(3, 7), redWins: 2 }], "points")[0]; // { rank: 1, name: "alpha", … }
 */
export function standingsOf(
  entrants: readonly UnrankedRow[],
  tallies: Iterable<Tally>,
  rankBy: RankBy,
  { provisionalBelow = 0, fit }: StandingsOptions = {},
): RankedRow[] {
  const ids = entrants.map(({ id }) => id);
  const { ratings, pinned } = fit ?? fitRatings(ids, tallies);
  const rows = new Map(entrants.map((entrant) => [entrant.id, emptyRow(entrant, ratings.get(entrant.id) as Rating)]));
  for (const tally of tallies) {
    addGames(rows.get(tally.red), tally, tally.redWins, tally.yellowWins, tally.redForfeits);
    addGames(rows.get(tally.yellow), tally, tally.yellowWins, tally.redWins, tally.yellowForfeits);
  }

  const amongTied = rankBy === "points" ? pointsAmongTied(rows, tallies) : undefined;
  for (const [id, row] of rows) {
    const { standing } = row;
    standing.provisional = row.distinctGames < provisionalBelow;
    if (id === pinned) standing.pinned = true;
    // Each bot is placed by a point inside its own interval, so none stands above one whose whole interval is higher.
    const { rating, low } = ratings.get(id) as Rating;
    // Ratings are compared in hundredths of an Elo, so that the fit's rounding errors cannot split equal records.
    const fineRating = Math.round(100 * (standing.provisional ? low : rating));
    if (typeof rankBy === "function") row.merits = rankBy(id);
    else if (amongTied) row.merits = [standing.points, amongTied.get(id) ?? 0];
    else row.merits = [Number(standing.games > 0), fineRating];
  }
  return ranked([...rows.values()]);
}

function emptyRow({ id, name, unplayed = 0 }: UnrankedRow, { rating, low, high }: Rating): Row {
  const record = { games: 0, wins: 0, draws: 0, losses: 0, forfeits: 0, unplayed, points: 0 };
  const rounded = { rating: Math.round(rating), low: Math.round(low), high: Math.round(high) };
  return { standing: { rank: 0, name, ...record, ...rounded, id, provisional: false }, distinctGames: 0, merits: [] };
}

function addGames(row: Row | undefined, tally: Tally, wins: number, losses: number, forfeits: number): void {
  if (!row) return;
  const { standing } = row;
  row.distinctGames += distinctGamesOf(tally);
  standing.games += gamesOf(tally);
  standing.wins += wins;
  standing.draws += tally.draws;
  standing.losses += losses;
  standing.forfeits += forfeits;
  standing.points += wins + tally.draws / 2;
}

/** The points that each bot took from those that finished level with it. */
function pointsAmongTied(rows: Map<number, Row>, tallies: Iterable<Tally>): Map<number, number> {
  const points = new Map<number, number>();
  for (const { red, yellow, redWins, draws, yellowWins } of tallies) {
    if (rows.get(red)?.standing.points !== rows.get(yellow)?.standing.points) continue;
    points.set(red, (points.get(red) ?? 0) + redWins + draws / 2);
    points.set(yellow, (points.get(yellow) ?? 0) + yellowWins + draws / 2);
  }
  return points;
}

function ranked(rows: Row[]): RankedRow[] {
  const byMerit = (a: Row, b: Row): number => a.merits.reduce((order, merit, at) => order || b.merits[at] - merit, 0);
  rows.sort((a, b) => byMerit(a, b) || byName(a.standing.name, b.standing.name) || a.standing.id - b.standing.id);
  return rows.map((row, place) => {
    const above = rows[place - 1];
    row.standing.rank = above && byMerit(above, row) === 0 ? above.standing.rank : place + 1;
    return row.standing;
  });
}
