import { chunks } from "./chunks.js";
import type { Db } from "./schema.js";
import { getSetting, setSetting } from "./settings.js";

export interface StoredInvitation {
  code: string;
  label: string;
  /** Its row of the class list. */
  cells: [heading: string, cell: string][];
  /** The number of the class list that last named it. */
  list: number;
}

/** In place of the shared code's hash, which it never equals: submissions need a single-use code. */
const SINGLE_USE_ONLY = "single-use";

/** In the order in which they were made. */
export async function listInvitations(db: Db, code?: string): Promise<StoredInvitation[]> {
  const rows = await db
    .selectFrom("invitations")
    .select(["code", "label", "cells", "list"])
    .$if(code !== undefined, (query) => query.where("code", "=", code as string))
    .orderBy("id")
    .execute();
  return rows.map((row) => ({ ...row, cells: JSON.parse(row.cells) }));
}

/** Adds invitations or updates their rows, and closes the arena to those who have no code. */
export async function putInvitations(db: Db, invitations: StoredInvitation[]): Promise<void> {
  for (const chunk of chunks(invitations)) {
    await db
      .insertInto("invitations")
      .values(chunk.map((invitation) => ({ ...invitation, cells: JSON.stringify(invitation.cells) })))
      .onConflict((conflict) =>
        conflict
          .column("code")
          .doUpdateSet((eb) => ({ cells: eb.ref("excluded.cells"), list: eb.ref("excluded.list") })),
      )
      .execute();
  }
  if (!(await getSetting(db, "invitationHash"))) await setSetting(db, "invitationHash", SINGLE_USE_ONLY);
}

export async function removeInvitation(db: Db, code: string): Promise<void> {
  await db.deleteFrom("invitations").where("code", "=", code).execute();
}
