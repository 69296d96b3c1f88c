import { pathToFileURL } from "node:url";
import { move, transferableSymbol, valueSymbol, workerData } from "piscina";
import { memoize } from "../support/memoize.js";
import { type ExitGate, throughGate } from "./exit-gate.js";
import type { PostgresPlace } from "./postgres/open.js";
import { LANES, type Lane } from "./queries.js";
import type { Db, OpenDatabase } from "./schema.js";
import type { Role } from "./sqlite.js";

export type StoreThreadData = { folder: string; role: Role } | PostgresPlace;

export type StoreCall = "open" | "close" | { lane: Lane; path: string | undefined; name: string; args: unknown[] };

/** An error's name and code would not survive being thrown across threads. */
export type StoreAnswer =
  | { value: unknown }
  | { error: Pick<NodeJS.ErrnoException, "name" | "message" | "stack" | "code" | "syscall">; isLost: boolean };

const { place, gate } = workerData as { place: StoreThreadData; gate: ExitGate };
let database: OpenDatabase | undefined;

const load = memoize((path: string) => import(pathToFileURL(path).href), String);

/** Only the driver that is used is loaded. */
async function open(): Promise<OpenDatabase> {
  return "url" in place
    ? (await import("./postgres/open.js")).openPostgres(place)
    : (await import("./sqlite.js")).openSqlite(place.folder, place.role);
}

/** Calls come one at a time. */
async function perform(call: StoreCall): Promise<unknown> {
  database ??= await open();
  if (call === "open") return undefined;
  if (call === "close") return database.close();
  const queries = call.path ? await load(call.path) : LANES[call.lane];
  const run = (on: Db): Promise<unknown> => queries[call.name](on, ...call.args);
  return call.lane === "write" ? database.write(run) : run(database.db);
}

export default async function answer(call: StoreCall): Promise<StoreAnswer> {
  try {
    const value = await ("url" in place ? perform(call) : throughGate(gate, () => perform(call)));
    const bytes = (value as { bytes?: Uint8Array } | undefined)?.bytes;
    if (!bytes) return { value };
    return move({ [transferableSymbol]: [bytes.buffer], [valueSymbol]: { value } } as never) as unknown as StoreAnswer;
  } catch (error) {
    const { name, message, stack, code, syscall } = error as NodeJS.ErrnoException;
    return { error: { name, message, stack, code, ...(syscall && { syscall }) }, isLost: !!database?.isLost?.(error) };
  }
}
