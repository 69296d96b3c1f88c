import type { Selectable } from "kysely";
import type { Plan } from "../../protocol/plan.js";
import { chunks } from "./chunks.js";
import { addTournament, changeTournament, type NewTournament, type StoredTournament } from "./competitions.js";
import type { Db, Tables } from "./schema.js";
import { placeText, type VersionPlace } from "./versions.js";

export interface StoredEntry extends Omit<Selectable<Tables["entries"]>, "place"> {
  place: VersionPlace;
}

export async function entriesOf(db: Db, competition: number): Promise<StoredEntry[]> {
  const rows = await db.selectFrom("entries").selectAll().where("competition", "=", competition).execute();
  return rows.map((row) => ({ ...row, place: JSON.parse(row.place) }));
}

/** Stores where each of these versions is now. One that release 0.1 replaced has no place, and gets no entry. */
export async function freezeEntries(db: Db, competition: number, versions: number[]): Promise<void> {
  for (const ids of chunks(versions)) {
    const rows = await db
      .selectFrom("versions")
      .innerJoin("bots", "bots.id", "versions.bot")
      .select(["versions.id", "bot", "number", "version", "place", "url", "secret", "concurrency", "trusted"])
      .where("versions.id", "in", ids)
      .execute();
    const entries = rows.flatMap((row) => {
      const place = row.number === row.version ? placeText({ ...row, trusted: row.trusted === 1 }) : row.place;
      return place ? { competition, version: row.id, bot: row.bot, place } : [];
    });
    if (entries.length > 0) await db.insertInto("entries").values(entries).execute();
  }
}

/** Adds an arena's tournament. Unless it is scheduled, its entries are frozen at once. */
export async function addContest(db: Db, tournament: NewTournament): Promise<StoredTournament> {
  const stored = await addTournament(db, tournament);
  if (stored.status === "running") await freezeEntries(db, stored.id, stored.plan.entrants);
  return stored;
}

/** Starts a scheduled tournament with its final plan. */
export async function beginContest(db: Db, id: number, plan: Plan): Promise<void> {
  await changeTournament(db, id, { status: "running", plan, startedAt: Date.now() });
  await freezeEntries(db, id, plan.entrants);
}

/**
 * Gives one entry another place or, if none is named, each of a bot's entries in an unfinished tournament that is not an
 * old version's. Returns the public ids of the tournaments in which a URL has changed.
 */
export async function repointEntries(
  db: Db,
  bot: number,
  place: VersionPlace,
  only?: { competition: number; version: number },
): Promise<string[]> {
  const rows = await db
    .selectFrom("entries")
    .innerJoin("competitions", "competitions.id", "entries.competition")
    .select(["competition", "version", "place", "plan", "publicId"])
    .where((eb) => eb.and({ bot, ...only }))
    .where("status", "!=", "finished")
    .execute();
  const moved = rows.filter(
    (row) =>
      JSON.parse(row.place).url !== place.url &&
      (only || !(JSON.parse(row.plan as string) as Plan).oldVersions?.includes(row.version)),
  );
  for (const { competition, version } of moved) {
    await db
      .updateTable("entries")
      .set({ place: placeText(place), repointedAt: Date.now() })
      .where((eb) => eb.and({ competition, version }))
      .execute();
  }
  return moved.map(({ publicId }) => publicId);
}
