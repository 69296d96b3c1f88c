import { ARENA_LIMITS } from "../../../protocol/arena-limits.js";
import type { InvitationRequest } from "../../../protocol/invitations.js";
import { InputError } from "../../support/errors.js";
import { meaningOf } from "./headings.js";
import { headingsOf, type Row, rowsOf } from "./rows.js";

/** Headings that tell nothing about a bot, but show that their row is a header. */
const OTHER_HEADING =
  /^(\p{L}+[ _])?(id|nr|no|number|e-?mail|mail|login|label|url|matrikel\p{L}*)\.?([ _-]?ad\p{L}+)?$/iu;
const BOT_HEADING = /\bbot/i;

const filled = ({ cells }: Row): string[] => cells.filter(Boolean);

/** "Team 1" and "Ada Link" are people, though a list of bots could have such headings. */
const isHeading = (cell: string): boolean =>
  !/\d/.test(cell) && (meaningOf(cell)?.role === "name" || OTHER_HEADING.test(cell));

/** The first row with several cells, which may stand below a title, or else the first row. */
function headerOf(rows: Row[]): Row | undefined {
  const isHeader = (row?: Row) => row?.cells.some(isHeading);
  return [rows.find((row) => filled(row).length > 1), rows[0]].find(isHeader);
}

/** The columns with the best claim to a person's name, such as "First name" and "Last name". */
function nameColumnsOf({ cells }: Row): number[] {
  const ranks = cells.map((heading) => {
    const meaning = meaningOf(heading);
    return meaning?.role === "name" && !BOT_HEADING.test(heading) ? meaning.rank : Infinity;
  });
  const best = ranks.reduce((one, other) => Math.min(one, other), Infinity);
  return ranks.flatMap((rank, column) => (rank === best && best < Infinity ? column : []));
}

/**
 * Reads a list of people, one a row, as the request that invites them. A row's label is its name.
 *
 * @example readPeople("First name;Last name;Seat\nAda;Lovelace;7\n", "class.csv").labels // ["Ada Lovelace"]
 */
export function readPeople(text: string, fileName: string): InvitationRequest {
  const all = rowsOf(text, fileName, Boolean);
  const header = headerOf(all);
  const body = all.filter(({ line }) => line > (header?.line ?? 0));
  if (body.length === 0) throw new InputError(`${fileName} names nobody. Give each person a row.`);
  const named = header ? nameColumnsOf(header) : [];
  const labels = body.map((row) => {
    const parts = header ? named.map((column) => row.cells[column]) : row.cells.filter((cell) => !/[\d@]/.test(cell));
    const label = parts.filter(Boolean).join(" ") || filled(row)[0];
    return label.slice(0, ARENA_LIMITS.lineCharacters).toWellFormed();
  });
  const columns = headingsOf(header, body);
  if (!header && columns.length === 1) return { labels };
  return { labels, columns, rows: body.map(({ cells }) => cells) };
}
