import { parse } from "node:path";
import type { BotDetails } from "../../players/bot-specs.js";
import { readEndpoint } from "../../players/endpoints/index.js";
import { nameFrom, readHandIns, stemOf, strayFiles } from "../../players/program/hand-ins.js";
import type { ClassList, ClassRow } from "../grades.js";
import { meaningOf, type Role } from "./headings.js";
import { ownersOf } from "./owners.js";
import { readPeople } from "./people.js";
import { readClassList } from "./read.js";

export interface ClassSources {
  /** A class list's text. Its name is for error messages. */
  list?: { text: string; name: string } | undefined;
  /** A folder of hand-ins. */
  folder?: string | undefined;
  /** Whether a row may lack its URL. It then has no bot, and its grade says so. */
  allowMissing?: boolean | undefined;
}

export interface Class {
  bots: BotDetails[];
  classList: ClassList<BotDetails | string>;
}

type Row = Class["classList"]["rows"][number];

/** A hand-in, and the name of its file or folder as it was written. */
type HandIn = Pick<ClassRow<BotDetails | string>, "bot" | "cause"> & { fileName: string };

/** A row without a hand-in may have a bot that runs elsewhere. */
function hostedBotOf(label: string, cells: string[], columns: string[]): BotDetails | undefined {
  const cellsFor = (role: Role): string[] =>
    cells.filter((cell, at) => cell && meaningOf(columns[at] ?? "")?.role === role);
  const url = cellsFor("url").find((cell) => readEndpoint(cell, "anyone"));
  if (url === undefined) return undefined;
  const [[name], [secret], [seats]] = [cellsFor("name"), cellsFor("secret"), cellsFor("concurrency")];
  // A bot's name is public, and the label of a row without a name is any of its cells, even the URL.
  const named = name && nameFrom(label.includes(name) ? label : name);
  return { name: named, url, secret, concurrency: seats ? Number.parseInt(seats, 10) : undefined };
}

function withHandIns(handIns: HandIn[], { text, name }: NonNullable<ClassSources["list"]>): Class["classList"] {
  const { labels, columns = ["name"], rows: cells = labels.map((label) => [label]) } = readPeople(text, name);
  const people = labels.map((label, at) => ({ label, cells: cells[at] }));
  const owners = ownersOf(
    handIns.map(({ fileName }) => fileName),
    people,
    columns,
  );
  const rows: (Row | undefined)[] = people.map(() => undefined);
  const extra: Row[] = [];
  // A row with several hand-ins gets a program before another file, and then the one that fits it best.
  const isStray = (at: number): number => Number(handIns[at].cause !== undefined);
  for (const at of [...owners.keys()].sort((a, b) => isStray(a) - isStray(b) || owners[b].fit - owners[a].fit || 0)) {
    const { bot, cause } = handIns[at];
    if (owners[at].rows.length === 0)
      extra.push({ cells: [], bot, cause: cause ?? "It fits no single row of the list." });
    for (const row of owners[at].rows) {
      if (!rows[row]) rows[row] = { cells: cells[row], bot, cause };
      else if (!cause) extra.push({ cells: cells[row], bot, cause: "Its row has another hand-in too." });
    }
  }
  const withoutHandIn = ({ label, cells }: (typeof people)[number]): Row => {
    const bot = hostedBotOf(label, cells, columns);
    return { cells, bot, cause: bot ? undefined : "No hand-in was found for this row." };
  };
  return { columns, rows: [...people.map((person, at) => rows[at] ?? withoutHandIn(person)), ...extra] };
}

/**
 * Reads a class: a list of bots' URLs, a folder of hand-ins, or a folder with the list of those who were to hand in.
 *
 * @example
 * await runTournament({ ...readClass({ folder: "hand-ins", list: { text, name: "class.csv" } }), onDown: "skip" });
 */
export function readClass({ list, folder, allowMissing }: ClassSources): Class {
  const programs = folder === undefined ? [] : readHandIns(folder);
  const strays = (folder === undefined ? [] : strayFiles(folder)).map((file) => ({
    fileName: parse(file).name,
    bot: file,
    cause: `${file} is no source file that c4arena runs, and no folder.`,
  }));
  if (!list)
    return { bots: programs, classList: { columns: [], rows: strays.map((stray) => ({ cells: [], ...stray })) } };
  const handIns = programs.map((bot) => ({ fileName: stemOf(bot.path), bot }));
  const classList =
    folder === undefined
      ? readClassList(list.text, list.name, allowMissing)
      : withHandIns([...handIns, ...strays], list);
  const listed = classList.rows.flatMap(({ bot }) => (typeof bot === "object" ? bot : []));
  return {
    bots: [...new Set<BotDetails>([...programs, ...listed])],
    classList: { ...classList, hasMark: list.text.startsWith("\ufeff") },
  };
}
