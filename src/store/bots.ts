import type { Selectable } from "kysely";
import { nameKey } from "../../protocol/names.js";
import type { Db, Tables } from "./schema.js";
import { keepPlace } from "./versions.js";

export interface StoredBot extends Omit<Selectable<Tables["bots"]>, "trusted" | "challenges" | "rules"> {
  trusted: boolean;
  challenges: boolean;
  /** The leaderboards that it entered. */
  rules: string[];
  /** The id of its current version. */
  versionId: number;
}

export type BotFields = Omit<StoredBot, "id" | "name" | "nameKey" | "version" | "versionId" | "createdAt">;

const rowOf = ({ trusted, challenges, rules, ...others }: Partial<BotFields>) => ({
  ...others,
  trusted: trusted === undefined ? undefined : trusted ? (1 as const) : (0 as const),
  challenges: challenges === undefined ? undefined : challenges ? (1 as const) : (0 as const),
  rules: rules && JSON.stringify(rules),
});

export async function listBots(db: Db, id?: number): Promise<StoredBot[]> {
  const rows = await db
    .selectFrom("bots")
    .innerJoin("versions", (join) =>
      join.onRef("versions.bot", "=", "bots.id").onRef("versions.number", "=", "bots.version"),
    )
    .selectAll("bots")
    .select("versions.id as versionId")
    .$if(id !== undefined, (query) => query.where("bots.id", "=", id as number))
    .orderBy("bots.id")
    .execute();
  return rows.map((row) => ({
    ...row,
    trusted: row.trusted === 1,
    challenges: row.challenges === 1,
    rules: JSON.parse(row.rules),
  }));
}

async function addVersion(db: Db, { id, version }: { id: number; version: number }): Promise<void> {
  await db.insertInto("versions").values({ bot: id, number: version, createdAt: Date.now() }).execute();
}

export async function addBot(
  db: Db,
  name: string,
  fields: Pick<BotFields, "url"> & Partial<BotFields>,
): Promise<StoredBot> {
  const { url, state = "active", concurrency = 1 } = fields;
  const { trusted = 0, rules = "[]", ...others } = rowOf(fields);
  const bot = await db
    .insertInto("bots")
    .values({
      ...others,
      name,
      nameKey: nameKey(name),
      url,
      state,
      concurrency,
      trusted,
      rules,
      version: 1,
      createdAt: Date.now(),
    })
    .returning(["id", "version"])
    .executeTakeFirstOrThrow();
  await addVersion(db, bot);
  return (await listBots(db, bot.id))[0];
}

/** Fields that are undefined stay as they are. */
export async function changeBot(
  db: Db,
  id: number,
  changes: Partial<BotFields>,
  newVersion = false,
): Promise<StoredBot> {
  if (newVersion) await keepPlace(db, (await listBots(db, id))[0]);
  const bot = await db
    .updateTable("bots")
    .set((row) => ({ ...rowOf(changes), version: row("version", "+", Number(newVersion)) }))
    .where("id", "=", id)
    .returning(["id", "version"])
    .executeTakeFirstOrThrow();
  if (newVersion) await addVersion(db, bot);
  return (await listBots(db, id))[0];
}
