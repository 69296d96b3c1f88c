import { BOT_NAME, tidyName } from "../../../protocol/names.js";
import { InputError } from "../../support/errors.js";
import { meaningOf, type Role } from "./headings.js";
import type { Row } from "./rows.js";

/** Where a class list keeps what. */
export interface Layout {
  header?: Row;
  columns: { url: number } & Partial<Record<Role, number>>;
  /** The rows that should each hold a bot. */
  body: Row[];
}

type IsBot = (cell: string) => boolean;

export const HEADER_ADVICE = 'Start the list with a header that calls one column "name" and one "url".';

/** Finds the header, below any title, and its columns. Without a header, the cells show which column is which. */
export function layoutOf(rows: Row[], fileName: string, isBot: IsBot): Layout {
  const firstBot = rows.find(({ cells }) => cells.some(isBot));
  const above = rows.filter(({ line }) => line < (firstBot?.line ?? Number.POSITIVE_INFINITY));
  const header = headerAmong(above, firstBot, isBot);
  if (header) {
    const isHeader = ({ cells }: Row): boolean => cells.every((cell, column) => cell === header.cells[column]);
    const body = rows.filter((row) => row.line > header.line && !isHeader(row));
    const [url, name, concurrency, secret] = (["url", "name", "concurrency", "secret"] as const).map((role) =>
      columnOf(role, header, body, fileName),
    );
    if (url !== undefined) return { header, columns: { url, name, concurrency, secret }, body };
    // The URLs are under a heading of their own, such as "Bot", which then is not that of the names.
    const found = botColumnOf(body, isBot);
    const others = { ...header, cells: header.cells.with(found, "") };
    return {
      header,
      columns: { url: found, name: columnOf("name", others, body, fileName), concurrency, secret },
      body,
    };
  }
  if (!firstBot) throw new InputError(`${fileName} holds no bot's URL (http://… or https://…). ${HEADER_ADVICE}`);

  // A lone word could be a bot whose URL is missing or misspelt, so only a phrase passes as a title.
  const isTitle = ({ line, cells }: Row): boolean =>
    line < firstBot.line && filled(cells).length === 1 && cells[0].includes(" ") && !cells[0].includes("://");
  const body = rows.filter((row) => !isTitle(row));
  const url = botColumnOf(body, isBot);
  return { columns: { url, name: nameColumnOf(body, url, fileName, isBot) }, body };
}

const filled = (cells: string[]): string[] => cells.filter(Boolean);

/** The last of the rows with most known headings. A title such as "Bot URLs" has one too, but no bot beneath it. */
function headerAmong(above: Row[], firstBot: Row | undefined, isBot: IsBot): Row | undefined {
  let header: Row | undefined;
  let most = 1;
  for (const row of above) {
    const roles = row.cells.map((cell) => meaningOf(cell)?.role);
    const headsBots = row.cells.some((cell, column) => cell && isBot(firstBot?.cells[column] ?? ""));
    const isLone = filled(row.cells).length === 1;
    const fits = roles.includes("url") ? !isLone || headsBots || !firstBot : !isLone && headsBots && isWorded(row);
    const known = roles.filter(Boolean).length;
    if (fits && known >= most && (firstBot || !header || known > most)) [header, most] = [row, known];
  }
  return header;
}

/** Tells "Name, Bot" from "team 1, localhost:8001", which is a bot with a faulty URL and must be reported. */
const isWorded = ({ cells }: Row): boolean => cells.every((cell) => !/[\d./]/.test(cell));

function columnOf(role: Role, header: Row, body: Row[], fileName: string): number | undefined {
  const claims = header.cells.flatMap((heading, column) => {
    const meaning = meaningOf(heading);
    return meaning?.role === role ? [{ column, rank: meaning.rank }] : [];
  });
  const used = claims.filter(({ column }) => body.some(({ cells }) => cells[column]));
  const [best, rival] = used.sort((a, b) => a.rank - b.rank);
  if (rival && rival.rank === best.rank) {
    const [one, other] = [best, rival].map(({ column }) => `${column + 1} (${JSON.stringify(header.cells[column])})`);
    throw new InputError(
      `${fileName}, line ${header.line}: columns ${one} and ${other} could both hold the bot's ${role}. ` +
        `Call the right one "bot ${role}", and the other something else.`,
    );
  }
  return (best ?? claims[0])?.column;
}

/** For each column that has any, how many of its cells score what. */
function scoresOf(body: Row[], score: (cell: string) => number): Map<number, number> {
  const scores = new Map<number, number>();
  for (const { cells } of body) {
    cells.forEach((cell, column) => {
      if (score(cell) > 0) scores.set(column, (scores.get(column) ?? 0) + score(cell));
    });
  }
  return scores;
}

/** A URL counts for more than a house bot's name, which may well be what somebody calls their own bot. */
function botColumnOf(body: Row[], isBot: IsBot): number {
  const scores = scoresOf(body, (cell) => (isBot(cell) ? 1 + Number(cell.includes(":")) : 0));
  return [...scores].sort((a, b) => b[1] - a[1] || b[0] - a[0])[0][0];
}

/** Without a header: the only other column, or the only one with words that could be names. */
function nameColumnOf(body: Row[], url: number, fileName: string, isBot: IsBot): number | undefined {
  const columnsWith = (test: (cell: string) => boolean): number[] =>
    [...scoresOf(body, (cell) => Number(test(cell))).keys()].filter((column) => column !== url);
  const others = columnsWith(Boolean);
  if (others.length <= 1) return others[0];
  const names = columnsWith((cell) => isBot(cell) || (/\p{L}/u.test(cell) && BOT_NAME.test(tidyName(cell))));
  if (names.length === 1) return names[0];
  throw new InputError(`${fileName} has no header, and it is unclear which column holds the names. ${HEADER_ADVICE}`);
}
