import { nameKey } from "../../protocol/names.js";
import { hasPlaceIn } from "../../protocol/remarks.js";
import type { Tournament, TournamentStanding } from "../../protocol/results.js";
import { type CsvCell, csvText } from "../notation/csv.js";

export interface ClassRow<Bot = string> {
  cells: string[];
  /** The row's bot, if it has one. Several rows may share a bot. */
  bot?: Bot | undefined;
  /** Why it has none, or what else there is to say about the row. */
  cause?: string | undefined;
}

/** The people who get a grade, with whatever their list says about them. */
export interface ClassList<Bot = string> {
  columns: string[];
  rows: ClassRow<Bot>[];
  /** Whether its file began with a byte order mark. Excel writes one, and needs one to read UTF-8. */
  hasMark?: boolean | undefined;
}

type Graded = Pick<Tournament, "standings" | "houseBots" | "down" | "status" | "playoff" | "rounds">;

const FIGURES = ["rank", "points", "games", "rating", "forfeits", "accuracy"] as const;

type Figure = (typeof FIGURES)[number] | "mainPoints";

/** These say nothing of a bot that has only byes and walkovers. */
const FROM_GAMES: Figure[] = ["rating", "forfeits", "accuracy"];

/** A bot without a place has no figures, since the ones in the standings are only where everybody starts. */
function figuresOf(standing: TournamentStanding | undefined, figures: Figure[], houseBots: string[]): CsvCell[] {
  if (!standing) return [...figures, ...houseBots].map((name) => (name === "games" ? 0 : undefined));
  const shares = houseBots.map((_, at) => {
    const { points = 0, games = 0 } = standing.againstHouse?.[at] ?? {};
    return games === 0 ? undefined : Math.round((10_000 * points) / games) / 10_000;
  });
  return [
    ...figures.map((figure) => (standing.games === 0 && FROM_GAMES.includes(figure) ? undefined : standing[figure])),
    ...shares,
  ];
}

/**
 * The text of `grades.csv`: the class list in its own order, with each row's results, and then the bots that are on
 * no row. House bots get a column instead. It may hold secrets and personal data, so only the host may see it.
 *
 * @example
 * gradesText(report, { columns: ["Student"], rows: [{ cells: ["Ada"], bot: "alpha" }, { cells: ["Ben"] }] });
 */
export function gradesText(report: Graded, list: ClassList = { columns: [], rows: [] }): string {
  const { standings, houseBots = [], down, status, playoff } = report;
  const figures: Figure[] = playoff ? [...FIGURES, "mainPoints"] : [...FIGURES];
  const standingOf = new Map(standings.map((standing) => [nameKey(standing.name), standing]));
  const causeOf = new Map(down.map(({ name, cause }) => [nameKey(name), cause]));
  const hasPlace = hasPlaceIn(report.rounds);
  const hasList = list.columns.length > 0;
  const listed = new Set([...list.rows.flatMap(({ bot }) => bot ?? []), ...houseBots].map(nameKey));
  const others = standings
    .filter(({ name }) => !listed.has(nameKey(name)))
    .map(
      ({ name }): ClassRow => ({ cells: [], bot: name, cause: hasList ? "It is on no row of the list." : undefined }),
    );

  function whyIdle({ bot, cause }: ClassRow, standing: TournamentStanding | undefined): string | undefined {
    if (!standing) return cause ? undefined : bot ? "It is not in this tournament." : "No bot was entered.";
    if (standing.games > 0) return undefined;
    if (hasPlace(standing)) return "It has had only byes or walkovers.";
    return status === "finished" ? "None of its games could be played." : "It has not played yet.";
  }

  const rows = (hasList ? [...list.rows, ...others] : [...others, ...list.rows]).map((row) => {
    const key = nameKey(row.bot ?? "");
    const standing = standingOf.get(key);
    const causes = [causeOf.get(key) ?? whyIdle(row, standing), row.cause].filter(Boolean);
    const cells = list.columns.map((_, column) => row.cells[column]);
    const placed = standing && hasPlace(standing) ? standing : undefined;
    return [...cells, standing?.name ?? row.bot, ...figuresOf(placed, figures, houseBots), causes.join(" ")];
  });
  const taken = new Set(list.columns.map((heading) => heading.toLowerCase()));
  const added = [hasList ? "bot" : "name", ...figures, ...houseBots.map((name) => `vs ${name}`), "cause"];
  const head = [...list.columns, ...added.map((name) => (taken.has(name.toLowerCase()) ? `c4arena ${name}` : name))];
  return (list.hasMark ? "\ufeff" : "") + csvText([head, ...rows]);
}
