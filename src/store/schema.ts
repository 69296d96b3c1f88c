import type { Generated, Kysely } from "kysely";
import type { TournamentStatus } from "../../protocol/results.js";
import type { Colour, Result, Termination } from "../game/types.js";
import type { Tally } from "../rating/tally.js";

/** SQLite has no booleans or JSON columns, so both databases hold them in these forms. */
type Flag = 0 | 1;
type Json = string;

/** The tables as the latest migration leaves them. Times are milliseconds since 1970. */
export interface Tables {
  settings: { key: string; value: string };
  bots: {
    id: Generated<number>;
    name: string;
    nameKey: string;
    url: string;
    secret: string | null;
    concurrency: number;
    /** The admin gave this URL, so the address guard does not apply. */
    trusted: Flag;
    /** The non-public addresses that its URL led to when it was accepted, joined by spaces. */
    address: string | null;
    tokenHash: string | null;
    /** It was submitted without a URL, and has never passed a practice request. */
    unproven: Generated<Flag>;
    state: "active" | "paused" | "retired";
    /** Who or what paused it, if that was not its owner. */
    pausedBy: "admin" | "disqualification" | null;
    disqualifiedAt: number | null;
    rules: Json;
    gamesPerDay: number | null;
    /** The client that submitted it, whose shares it draws on. Null for the house's and the admin's. */
    client: string | null;
    /** Whether other owners' tournaments may use it. */
    challenges: Generated<Flag>;
    author: string | null;
    description: string | null;
    /** The single-use code that it came in with, and that code's label. */
    invitation: string | null;
    label: string | null;
    version: number;
    createdAt: number;
  };
  versions: { id: Generated<number>; bot: number; number: number; createdAt: number; place: Json | null };
  /** Since when a bot has been offline under some rules, with no game in between. */
  outages: { bot: number; rules: string; since: number };
  competitions: {
    id: Generated<number>;
    publicId: string;
    kind: "ladder" | "tournament";
    rules: string;
    moveMs: number;
    bankMs: number;
    /** The bot whose owner started it; null for the admin. */
    creator: number | null;
    /** Its games count for the leaderboard: a ladder's always, and a tournament's while the ladder has its clock. */
    rated: Flag;
    status: TournamentStatus;
    /** Only a tournament that was scheduled has these: when it is to start, and when it did. */
    startAt: number | null;
    startedAt: number | null;
    open: Generated<Flag>;
    cancelledBy: "admin" | "owner" | "arena" | null;
    plan: Json | null;
    down: Json;
    games: number;
    lastPair: number;
    createdAt: number;
  };
  /** Where each entrant of an arena's tournament was at the start, and so is to the end. */
  entries: { competition: number; version: number; bot: number; place: Json; repointedAt: number | null };
  /** `cells` has the class list's row, as pairs of a heading and a cell. */
  invitations: { id: Generated<number>; code: string; label: string; cells: Json; list: number };
  /** `paired` is a `PairedRound`. */
  rounds: { competition: number; firstPair: number; paired: Json };
  games: {
    seq: Generated<number>;
    id: string;
    competition: number;
    /** Versions. With `competition` and `pair` they name the slot, which holds at most one game. */
    red: number;
    yellow: number;
    pair: number;
    redBot: number;
    yellowBot: number;
    rules: string;
    result: Exclude<Result, "*">;
    termination: Termination;
    opening: number;
    cells: Json;
    timesMs: Json;
    notes: Json | null;
    infos: Json | null;
    /** Equal for games of one competition with the same players, stones and ending. */
    fingerprint: number;
    repeat: Flag;
    analysed: Flag;
    endedAt: number;
  };
  tallies: Tally & { competition: number } & Record<keyof PairingAccuracy, Generated<number>>;
  totals: {
    competition: number;
    version: number;
    replies: number;
    replyMs: number;
    analysedGames: number;
    keptMoves: number;
    criticalMoves: number;
    retries: number;
    /** `InfoSums`, as a list of entries. */
    info: Json | null;
    /** The last day (since 1970, UTC) on which it played here, and how many games. */
    day: number;
    dayGames: number;
  };
  forfeits: { game: number; competition: number; bot: number; version: number; code: string; evidence: Json };
  /** One bot's `log` in one game. `start` is how many bytes of log the bot had stored before, dropped ones included. */
  logs: { game: number; colour: Colour; bot: number; start: number; bytes: number; entries: Json };
  analyses: { game: number; complete: Flag; moves: Json };
  ratings: { version: number; rules: string; games: number; at: number; rating: number; low: number; high: number };
}

/** A pairing's part of the accuracy counts in its two bots' totals. */
export type PairingAccuracy = Record<"analysedGames" | `${"red" | "yellow"}${"Kept" | "Critical"}`, number>;

/** Each colour's column, with its opponent's. */
export const SIDES = [
  ["red", "yellow"],
  ["yellow", "red"],
] as const;

export type Db = Kysely<Tables>;

export interface OpenDatabase {
  db: Db;
  /** Runs a change in a transaction of its own, while no other is under way. */
  write<Result>(change: (db: Db) => Promise<Result>): Promise<Result>;
  /** Whether an error means that this process has lost its hold on the database. */
  isLost?(error: unknown): boolean;
  close(): Promise<void>;
}

/** The day that daily counts go by: days since 1970, UTC. */
export const today = (): number => Math.floor(Date.now() / 86_400_000);
