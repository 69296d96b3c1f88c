import type { Selectable } from "kysely";
import type { Db, Tables } from "./schema.js";

/** What it takes to call a version. */
export interface VersionPlace extends Pick<Tables["bots"], "url" | "secret" | "concurrency"> {
  trusted: boolean;
}

export const placeText = ({ url, secret, concurrency, trusted }: VersionPlace): string =>
  JSON.stringify({ url, secret, concurrency, trusted });

export interface StoredVersion extends Omit<Selectable<Tables["versions"]>, "place"> {
  /** Where it was when it was replaced. The latest has none, and nor has one that release 0.1 replaced. */
  place: VersionPlace | undefined;
}

/** All versions of the bot that this version belongs to, oldest first. */
export async function versionsBeside(db: Db, version: number): Promise<StoredVersion[]> {
  const rows = await db
    .selectFrom("versions")
    .selectAll()
    .where("bot", "=", db.selectFrom("versions").select("bot").where("id", "=", version))
    .orderBy("number")
    .execute();
  return rows.map((row) => ({ ...row, place: row.place ? JSON.parse(row.place) : undefined }));
}

/** Remembers where a bot's latest version is, before a new one replaces it. */
export async function keepPlace(db: Db, bot: VersionPlace & { versionId: number }): Promise<void> {
  await db
    .updateTable("versions")
    .set({ place: placeText(bot) })
    .where("id", "=", bot.versionId)
    .execute();
}

/** The ids of the house bots' versions. */
export async function houseVersions(db: Db): Promise<number[]> {
  const rows = await db
    .selectFrom("versions")
    .innerJoin("bots", "bots.id", "versions.bot")
    .select("versions.id")
    .where("url", "like", "house:%")
    .orderBy("versions.id")
    .execute();
  return rows.map(({ id }) => id);
}
