import type { Db } from "./schema.js";

/** `purpose` is "arena" or "tournament": what the database was made for. */
export type SettingKey = "purpose" | "adminTokenHash" | "invitationHash" | "invitationOptionHash";

export async function getSetting(db: Db, key: SettingKey): Promise<string | undefined> {
  return (await db.selectFrom("settings").select("value").where("key", "=", key).executeTakeFirst())?.value;
}

export async function setSetting(db: Db, key: SettingKey, value: string): Promise<void> {
  await db
    .insertInto("settings")
    .values({ key, value })
    .onConflict((conflict) => conflict.column("key").doUpdateSet({ value }))
    .execute();
}
