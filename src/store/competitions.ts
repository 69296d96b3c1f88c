import type { InferResult, Selectable } from "kysely";
import type { Plan } from "../../protocol/plan.js";
import type { Clock } from "../../protocol/record.js";
import type { Tournament, TournamentStatus } from "../../protocol/results.js";
import type { FilledSlots } from "../formats/open-slots.js";
import { timeOrderedId } from "../referee/ids.js";
import type { Db, Tables } from "./schema.js";

const PAGE_GAMES = 2000;

export interface StoredCompetition
  extends Omit<Selectable<Tables["competitions"]>, "moveMs" | "bankMs" | "plan" | "down" | "rated" | "open"> {
  rated: boolean;
  open: boolean;
  clock: Clock;
  down: Tournament["down"];
}

export interface StoredTournament extends StoredCompetition {
  plan: Plan;
}

/** Version 0.1 stored no format, but a flag for a gauntlet and the bounds of an SPRT. */
function planOf(json: string): Plan {
  const { gauntlet, ...plan } = JSON.parse(json);
  return { format: plan.sprt ? "sprt" : gauntlet ? "gauntlet" : "round-robin", ...plan };
}

type Row = Selectable<Tables["competitions"]>;

const competitionOf = ({ moveMs, bankMs, plan, down, rated, open, ...row }: Row): StoredCompetition => ({
  ...row,
  clock: { moveMs, bankMs },
  rated: rated === 1,
  open: open === 1,
  down: JSON.parse(down),
});

const tournamentOf = (row: Row): StoredTournament => ({ ...competitionOf(row), plan: planOf(row.plan as string) });

/** Whether it has yet to start, even if it has been cancelled. */
export const isPending = ({ startAt, startedAt }: StoredCompetition): boolean => startAt !== null && startedAt === null;

type NewCompetition = Pick<StoredCompetition, "rules" | "clock" | "creator" | "rated"> &
  Partial<Pick<StoredCompetition, "startAt" | "open">>;
export type NewTournament = NewCompetition & { plan: Plan };

const addCompetition = (
  db: Db,
  { rules, clock, creator, rated, startAt, open }: NewCompetition,
  plan?: Plan,
): Promise<Row> =>
  db
    .insertInto("competitions")
    .values({
      publicId: timeOrderedId(),
      kind: plan ? "tournament" : "ladder",
      rules,
      moveMs: clock.moveMs,
      bankMs: clock.bankMs,
      creator,
      rated: rated ? 1 : 0,
      status: startAt ? "scheduled" : "running",
      startAt,
      open: open ? 1 : 0,
      plan: plan ? JSON.stringify(plan) : null,
      down: "[]",
      games: 0,
      lastPair: 0,
      createdAt: Date.now(),
    })
    .returningAll()
    .executeTakeFirstOrThrow();

export const addTournament = async (db: Db, tournament: NewTournament): Promise<StoredTournament> =>
  tournamentOf(await addCompetition(db, tournament, tournament.plan));

/** The ladder of these rules and this clock, made if it is new. */
export async function openLadder(db: Db, rules: string, clock: Clock): Promise<StoredCompetition> {
  const row = await db
    .selectFrom("competitions")
    .selectAll()
    .where((eb) => eb.and({ kind: "ladder", rules, moveMs: clock.moveMs, bankMs: clock.bankMs }))
    .executeTakeFirst();
  return competitionOf(row ?? (await addCompetition(db, { rules, clock, creator: null, rated: true })));
}

export interface TournamentChange
  extends Partial<Pick<StoredTournament, "plan" | "down" | "cancelledBy" | "startedAt">> {
  status: TournamentStatus;
}

export async function changeTournament(
  db: Db,
  id: number,
  { status, plan, down = [], cancelledBy = null, startedAt }: TournamentChange,
): Promise<void> {
  await db
    .updateTable("competitions")
    .set({ status, cancelledBy, startedAt, plan: plan && JSON.stringify(plan), down: JSON.stringify(down) })
    .where("id", "=", id)
    .execute();
}

export async function dropEmptyTournaments(db: Db): Promise<void> {
  const empty = db.selectFrom("competitions").select("id").where("kind", "=", "tournament").where("games", "=", 0);
  await db.deleteFrom("rounds").where("competition", "in", empty).execute();
  await db.deleteFrom("competitions").where("id", "in", empty).execute();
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
  return (await query.execute()).map(tournamentOf);
}

/** A tournament's games in the order of their commits, a page at a time: a match may have millions. */
export async function* resultPages(db: Db, competition: number) {
  const query = db
    .selectFrom("games")
    .select(["seq", "pair", "red", "yellow", "result", "repeat"])
    .where("competition", "=", competition)
    .orderBy("seq")
    .limit(PAGE_GAMES);
  for (let after: number | undefined = 0; after !== undefined; ) {
    const rows: InferResult<typeof query> = await query.where("seq", ">", after).execute();
    yield rows;
    after = rows.at(PAGE_GAMES - 1)?.seq;
  }
}

/** The slots that hold a game, of the pairs after `pairsBefore`. */
export async function filledSlots(db: Db, competition: number, pairsBefore: number): Promise<FilledSlots[]> {
  const games = db.selectFrom("games").where("competition", "=", competition).where("pair", ">", pairsBefore);
  const pairings = await games
    .select((eb) => ["red", "yellow", eb.fn.max("pair").as("lastPair"), eb.fn.countAll<number>().as("games")])
    .groupBy(["red", "yellow"])
    .execute();
  const filled: FilledSlots[] = [];
  for (const { red, yellow, lastPair, games: count } of pairings) {
    const holes: number[] = [];
    if (count < lastPair - pairsBefore) {
      const rows = await games.select("pair").where("red", "=", red).where("yellow", "=", yellow).execute();
      const played = new Set(rows.map((row) => row.pair));
      for (let pair = pairsBefore + 1; pair < lastPair; pair++) if (!played.has(pair)) holes.push(pair);
    }
    filled.push({ red, yellow, lastPair, holes });
  }
  return filled;
}
