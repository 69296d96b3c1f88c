import { nameKey } from "../../../protocol/names.js";
import type { CompetitionLabel, VersionLabel } from "../../store/labels.js";
import { type LinkTo, withQuery } from "./paths.js";

export const TRANSCRIPTS_FILE = "games.c4n";
export const STANDINGS_FILE = "standings.csv";

/** The function that each of an exported site's data files calls. A page from a file can load a script, but fetch nothing. */
export const DATA_CALLBACK = "c4arenaData";

/** `name` is `index`, `show` or a chunk's. */
export const dataFile = (name: string): string => `data/${name}.js`;

export const chunkName = (number: number): string => `games-${number + 1}`;

/** What finds a game in an exported site. The games are in chunks, oldest first. */
export interface GameIndex {
  competition: CompetitionLabel;
  /** `id` is the version's. */
  entrants: (VersionLabel & { id: number })[];
  /** Each chunk's lowest and highest game id, and the versions that played its games. */
  chunks: { least: string; most: string; red: number[]; yellow: number[] }[];
}

/** A name can hold what a file system or a host cannot, so it is the number that tells the files apart. */
function botFiles(names: string[]): Map<string, string> {
  const slugOf = (name: string): string =>
    name
      .toLowerCase()
      .match(/[a-z0-9]+/g)
      ?.join("-") ?? "page";
  return new Map([...new Set(names)].map((name, at) => [nameKey(name), `bot-${at + 1}-${slugOf(name)}.html`]));
}

/** Links from one file of an exported site to another. They are relative, and all pages are in one folder. */
export function exportedLinks(entrants: VersionLabel[]): LinkTo {
  const bots = botFiles(entrants.map(({ name }) => name));
  const linkTo: LinkTo = (path, { tournament: _, ...query } = {}) => {
    const [, section, key, rest] = path.split("/");
    if (section === "assets") return path.slice(1);
    if (section === "bots") return bots.get(nameKey(decodeURIComponent(key ?? ""))) ?? "index.html";
    if (section === "games")
      return key ? withQuery("game.html", { id: key, ...query }) : withQuery("games.html", query);
    if (path === "/api/v1/transcripts") return withQuery(TRANSCRIPTS_FILE, query);
    if (path.endsWith(STANDINGS_FILE)) return STANDINGS_FILE;
    if (rest === "show") return "show.html";
    const [page, columns] = [query.page, query.columns].map((number) => Number(number ?? 1));
    return page === 1 && columns === 1 ? "index.html" : `standings-${page}-${columns}.html`;
  };
  linkTo.exported = true;
  return linkTo;
}
