import type { GameRecord } from "../../../protocol/record.js";
import { transcriptText } from "../../notation/transcript.js";

export type Query = Record<string, string | number | null | undefined>;

/** Makes a link from a path on the arena and its parameters. The server uses `withQuery`. */
export interface LinkTo {
  (path: string, query?: Query): string;
  /** Set in an exported site, where there is no server to ask or to change anything. */
  exported?: true;
}

export interface Linked {
  linkTo: LinkTo;
}

/** A path with the parameters that have a value. */
export function withQuery(path: string, query: Query = {}): string {
  const given = Object.entries(query).flatMap(([name, value]) => ((value ?? "") === "" ? [] : [[name, String(value)]]));
  return given.length > 0 ? `${path}?${new URLSearchParams(given as [string, string][])}` : path;
}

export const botPath = (name: string): string => `/bots/${encodeURIComponent(name)}`;

export const managePath = (name: string): string => `${botPath(name)}/manage`;

export const gamePath = (id: string | undefined): string => `/games/${id}`;

export const tournamentPath = (id: string): string => `/tournaments/${id}`;

export const showPath = (tournament: string): string => `${tournamentPath(tournament)}/show`;

/** A game without its comments, times and analysis. */
export function bareTranscript({ red, yellow, rules, result, termination, opening, moves }: GameRecord): string {
  const stones = moves.map(({ player, column, row, slice, offerDraw }) => ({ player, column, row, slice, offerDraw }));
  const bare = { red, yellow, rules, result, termination, opening, moves: stones };
  return transcriptText(bare, "simple").trim();
}

/** A link that carries a game which the arena does not store. */
export const analysisPath = (record: GameRecord): string => withQuery("/analysis", { text: bareTranscript(record) });
