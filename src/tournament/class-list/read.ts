import { HOUSE_BOTS } from "../../../bots/house/names.js";
import { BOT_URL_RULE, SECRET, SECRET_RULE } from "../../../protocol/bot-url.js";
import { MAX_CONCURRENCY } from "../../../protocol/limits.js";
import { BOT_NAME, BOT_NAME_RULE, nameKey, tidyName } from "../../../protocol/names.js";
import { readEndpoint } from "../../players/endpoints/index.js";
import { InputError } from "../../support/errors.js";
import type { ClassList } from "../grades.js";
import { meaningOf } from "./headings.js";
import { HEADER_ADVICE, type Layout, layoutOf } from "./layout.js";
import { headingsOf, type Row, rowsOf } from "./rows.js";

/** One bot of a class list. */
export interface ListedBot {
  name: string | undefined;
  /** A URL as it was written, or a house bot's name in lower case. */
  url: string;
  concurrency?: number;
  secret?: string;
}

const HOUSE_NAMES = Object.keys(HOUSE_BOTS);

/**
 * Reads a table as a spreadsheet or a form saved it, with each row's bot. All bad rows are listed in one InputError.
 * That quotes no URL, secret or faulty cell: in a row whose cells have slipped, any of them may hold a password.
 * With `allowMissing` a row may lack its URL, and then has no bot.
 *
 * @example
 * readClassList("Team name;Bot URL\nalpha;http://localhost:8001\n", "class.csv").rows[0].bot;
 * // { name: "alpha", url: "http://localhost:8001" }
 */
export function readClassList(text: string, fileName: string, allowMissing = false): ClassList<ListedBot> {
  const isHouseBot = (cell: string): boolean => HOUSE_NAMES.includes(cell.toLowerCase());
  const isBot = (cell: string): boolean =>
    isHouseBot(cell) || (!cell.includes(" ") && readEndpoint(cell, "anyone") !== undefined);
  const rows = rowsOf(text, fileName, (cell) => isBot(cell) || meaningOf(cell)?.role === "url");
  const layout = layoutOf(rows, fileName, isBot);
  if (layout.body.length === 0) throw new InputError(`${fileName} has a header but no bots. Add a row for each bot.`);

  const badRows: string[] = [];
  const lineOfName = new Map<string, number>();
  const listed = layout.body.map((row) => {
    const { name, url, concurrency, secret } = cellsOf(row, layout);
    if (allowMissing && !url) return { cells: row.cells, cause: "The row has no URL." };
    const bot: ListedBot = { name: name || undefined, url: isHouseBot(url) ? url.toLowerCase() : url };
    if (concurrency) bot.concurrency = Number.parseInt(concurrency, 10);
    if (secret) bot.secret = secret;

    // A house bot without a name goes by its own.
    const shownName = name || (isHouseBot(url) ? bot.url : "");
    const earlierLine = lineOfName.get(nameKey(shownName));
    if (BOT_NAME.test(shownName) && !earlierLine) lineOfName.set(nameKey(shownName), row.line);
    const faults = [
      layout.header &&
        row.cells.slice(layout.header.cells.length).some(Boolean) &&
        "it has more cells than the header (put quotation marks around a cell that holds the separator)",
      name && !BOT_NAME.test(name) && `the name must be ${BOT_NAME_RULE}`,
      earlierLine && `the name "${shownName}" is already on line ${earlierLine}`,
      !isBot(url) && urlFaultOf(url),
      concurrency &&
        !(/^[1-9]\d*([.,]0{1,2})?$/.test(concurrency) && Number(bot.concurrency) <= MAX_CONCURRENCY) &&
        `the concurrency must be a whole number from 1 to ${MAX_CONCURRENCY}`,
      secret && !SECRET.test(secret) && `the secret must be ${SECRET_RULE}`,
    ].filter(Boolean);
    if (faults.length > 0) badRows.push(`  line ${row.line}: ${faults.join("; ")}`);
    return { cells: row.cells, bot };
  });

  if (badRows.length === 0) return { columns: headingsOf(layout.header, layout.body), rows: listed };
  const [count, them] = badRows.length === 1 ? ["a bad row", "it"] : [`${badRows.length} bad rows`, "them"];
  const advice = `Correct or delete ${them}, then try again.${layout.header ? "" : ` No header was found. ${HEADER_ADVICE}`}`;
  throw new InputError([`${fileName} has ${count}:`, ...badRows, advice].join("\n"));
}

function cellsOf({ cells }: Row, { columns }: Layout): Record<"name" | "url" | "concurrency" | "secret", string> {
  const at = (column: number | undefined): string => cells[column ?? -1] ?? "";
  const { name, url, concurrency, secret } = columns;
  return { name: tidyName(at(name)), url: at(url), concurrency: at(concurrency), secret: at(secret) };
}

function urlFaultOf(cell: string): string {
  if (!cell) return "the URL is missing";
  if (!/^(kaggle\+)?https?:\/\//i.test(cell))
    return `the bot must be ${BOT_URL_RULE}, or one of ${HOUSE_NAMES.join(", ")}`;
  return cell.includes(" ") ? "the URL has a space in it" : "the URL is malformed (check its host, port and length)";
}
