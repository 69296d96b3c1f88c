import type { Db } from "./schema.js";

/** `purpose` is "arena" or "tournament": what the database was made for. */
export type SettingKey =
  | "purpose"
  | "absences"
  | "gradesHash"
  | "adminTokenHash"
  | "invitationHash"
  | "invitationOptionHash"
  | "title"
  | "titleOption"
  | "welcome"
  | "welcomeOption";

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

/** Stores the value of a command-line option if it is new. The same one again leaves a later change alone. */
export async function applyOption(db: Db, key: SettingKey, optionKey: SettingKey, value: string): Promise<void> {
  if (value === (await getSetting(db, optionKey))) return;
  for (const each of [key, optionKey]) await setSetting(db, each, value);
}
