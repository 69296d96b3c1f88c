import { workerData } from "piscina";
import { LANES, type Lane } from "../../store/queries.js";
import type { Db } from "../../store/schema.js";
import { openSqlite, type Role } from "../../store/sqlite.js";

export interface StoreThreadData {
  folder: string;
  role: Role;
}

export type StoreCall = "open" | "close" | { lane: Lane; name: string; args: unknown[] };

/** An error's name and code would not survive being thrown across threads. */
export type StoreAnswer =
  { value: unknown } | { error: Pick<NodeJS.ErrnoException, "name" | "message" | "stack" | "code" | "syscall"> };

const { folder, role } = workerData as StoreThreadData;
let opening: ReturnType<typeof openSqlite> | undefined;

async function perform(call: StoreCall): Promise<unknown> {
  opening ??= openSqlite(folder, role);
  const { db, close } = await opening;
  if (call === "open") return undefined;
  if (call === "close") return close();
  const queries = LANES[call.lane] as Record<string, (db: Db, ...args: unknown[]) => Promise<unknown>>;
  const run = (on: Db): Promise<unknown> => queries[call.name](on, ...call.args);
  return call.lane === "write" ? db.transaction().execute(run) : run(db);
}

export default async function answer(call: StoreCall): Promise<StoreAnswer> {
  try {
    return { value: await perform(call) };
  } catch (error) {
    const { name, message, stack, code, syscall } = error as NodeJS.ErrnoException;
    return { error: { name, message, stack, code, ...(syscall && { syscall }) } };
  }
}
