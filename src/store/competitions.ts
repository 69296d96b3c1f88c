import type { Selectable } from "kysely";
import type { Clock } from "../../protocol/record.js";
import type { Tournament, TournamentStatus } from "../../protocol/results.js";
import { timeOrderedId } from "../referee/ids.js";
import type { Plan } from "./plan.js";
import type { Db, Tables } from "./schema.js";

export interface StoredCompetition
  extends Omit<Selectable<Tables["competitions"]>, "moveMs" | "bankMs" | "plan" | "down"> {
  clock: Clock;
  down: Tournament["down"];
}

export interface StoredTournament extends StoredCompetition {
  plan: Plan;
}

const competitionOf = ({
  moveMs,
  bankMs,
  plan,
  down,
  ...row
}: Selectable<Tables["competitions"]>): StoredTournament => ({
  ...row,
  clock: { moveMs, bankMs },
  plan: plan && JSON.parse(plan),
  down: JSON.parse(down),
});

async function addCompetition(db: Db, rules: string, clock: Clock, plan: Plan | null, creator: number | null) {
  const row = await db
    .insertInto("competitions")
    .values({
      publicId: timeOrderedId(),
      kind: plan ? "tournament" : "ladder",
      rules,
      moveMs: clock.moveMs,
      bankMs: clock.bankMs,
      creator,
      status: "running",
      plan: plan && JSON.stringify(plan),
      down: "[]",
      games: 0,
      lastPair: 0,
      createdAt: Date.now(),
    })
    .returningAll()
    .executeTakeFirstOrThrow();
  return competitionOf(row);
}

export const addTournament = (
  db: Db,
  { rules, clock, plan, creator }: Pick<StoredTournament, "rules" | "clock" | "plan" | "creator">,
): Promise<StoredTournament> => addCompetition(db, rules, clock, plan, creator);

/** The ladder of these rules and this clock, made if it is new. */
export async function openLadder(db: Db, rules: string, clock: Clock): Promise<StoredCompetition> {
  const row = await db
    .selectFrom("competitions")
    .selectAll()
    .where((eb) => eb.and({ kind: "ladder", rules, moveMs: clock.moveMs, bankMs: clock.bankMs }))
    .executeTakeFirst();
  return row ? competitionOf(row) : addCompetition(db, rules, clock, null, null);
}

export async function changeTournament(
  db: Db,
  id: number,
  { status, plan, down = [] }: { status: TournamentStatus; plan?: Plan; down?: Tournament["down"] },
): Promise<void> {
  await db
    .updateTable("competitions")
    .set({ status, plan: plan && JSON.stringify(plan), down: JSON.stringify(down) })
    .where("id", "=", id)
    .execute();
}

export async function dropEmptyTournaments(db: Db): Promise<void> {
  await db.deleteFrom("competitions").where("kind", "=", "tournament").where("games", "=", 0).execute();
}

export interface TournamentFilter {
  publicId?: string | undefined;
  status?: TournamentStatus | undefined;
  /** Only those with a lower id. */
  before?: number | undefined;
  limit?: number | undefined;
}

/** Newest first. */
export async function findTournaments(db: Db, filter: TournamentFilter = {}): Promise<StoredTournament[]> {
  const { publicId, status, before, limit } = filter;
  let query = db.selectFrom("competitions").selectAll().where("kind", "=", "tournament").orderBy("id", "desc");
  if (publicId !== undefined) query = query.where("publicId", "=", publicId);
  if (status !== undefined) query = query.where("status", "=", status);
  if (before !== undefined) query = query.where("id", "<", before);
  if (limit !== undefined) query = query.limit(limit);
  return (await query.execute()).map(competitionOf);
}

/** Which slots of an ordered pairing hold a game: all up to `lastPair`, but for the holes. */
export interface FilledSlots {
  red: number;
  yellow: number;
  lastPair: number;
  holes: number[];
}

export async function filledSlots(db: Db, competition: number): Promise<FilledSlots[]> {
  const games = db.selectFrom("games").where("competition", "=", competition);
  const pairings = await games
    .select((eb) => ["red", "yellow", eb.fn.max("pair").as("lastPair"), eb.fn.countAll<number>().as("games")])
    .groupBy(["red", "yellow"])
    .execute();
  const filled: FilledSlots[] = [];
  for (const { red, yellow, lastPair, games: count } of pairings) {
    const holes: number[] = [];
    if (count < lastPair) {
      const rows = await games.select("pair").where("red", "=", red).where("yellow", "=", yellow).execute();
      const played = new Set(rows.map((row) => row.pair));
      for (let pair = 1; pair < lastPair; pair++) if (!played.has(pair)) holes.push(pair);
    }
    filled.push({ red, yellow, lastPair, holes });
  }
  return filled;
}
