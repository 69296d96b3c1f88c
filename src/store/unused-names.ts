import { listBots, type StoredBot } from "./bots.js";
import type { Db } from "./schema.js";

/** No name's key starts with a space. */
const NO_NAME = " ";

export const hasLostName = ({ nameKey }: StoredBot): boolean => nameKey.startsWith(NO_NAME);

/** Frees the name of a bot, if it is still unproven. Its row stays, since a tournament may have named it. */
export async function freeName(db: Db, id: number): Promise<StoredBot> {
  await db
    .updateTable("bots")
    .set({ nameKey: NO_NAME + id, state: "retired", tokenHash: null })
    .where("id", "=", id)
    .where("unproven", "=", 1)
    .execute();
  return (await listBots(db, id))[0];
}
