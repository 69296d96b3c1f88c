import pg from "pg";
import { InputError, UsageError } from "../../game/errors.js";

const CONNECT_TIMEOUT_MS = 10_000;
const KEEP_ALIVE_MS = 10_000;

/** An `@` after the host means that a `/`, `?` or `#` in the password has cut it short. */
const URL_SHAPE = /^postgres(ql)?:\/\/[^/?#]*([/?#][^@]*)?$/i;

/** No count, sum or key of ours comes near 2^53, so none needs to arrive as text. */
const types = new pg.TypeOverrides();
types.setTypeParser(pg.types.builtins.INT8, Number);
types.setTypeParser(pg.types.builtins.NUMERIC, Number);

export const configOf = (url: string): pg.ClientConfig => ({
  connectionString: url,
  types,
  connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
  keepAlive: true,
  keepAliveInitialDelayMillis: KEEP_ALIVE_MS,
});

/** Names a database without its password. No message may quote the URL itself. */
export function describeDatabase(url: string): string {
  try {
    if (URL_SHAPE.test(url)) {
      const { database, host, port } = new pg.Client(configOf(url));
      return `the database "${database}" at ${host}:${port}`;
    }
  } catch (error) {
    // A certificate file that the URL names is missing.
    if ((error as NodeJS.ErrnoException).syscall) throw error;
  }
  throw new UsageError(
    "Write --database as postgres://USER:PASSWORD@HOST:PORT/NAME. In a password, write / as %2F, ? as %3F, # as %23 and % as %25.",
  );
}

/** Whether an error means that the server is out of reach, as opposed to having refused a statement. */
export function isOutage(error: unknown): boolean {
  const { code = "", message = "", syscall } = error as NodeJS.ErrnoException;
  if (error instanceof pg.DatabaseError) return /^(08|57P|53300|25P03)/.test(code);
  return Boolean(syscall) || error instanceof AggregateError || /connect|query read timeout/i.test(message);
}

/** By SQLSTATE. */
const ADVICE: Record<string, string> = {
  "28P01": "Check the user and the password in --database.",
  "3D000": "Create it first, with createdb.",
  "42501": "Make its user the database's owner.",
  "42704": "c4arena needs PostgreSQL 14 or later.",
  "42P07": "Give c4arena a database of its own.",
};

/** Why a database cannot be used, for whoever named it. */
export function unusable(url: string, error: unknown): InputError {
  if (error instanceof InputError) return error;
  const { message, code } = error as NodeJS.ErrnoException;
  const advice = ADVICE[code ?? ""] ?? "Check --database, and that PostgreSQL is running.";
  return new InputError(`Cannot use ${describeDatabase(url)}: ${message || code}. ${advice}`);
}

export interface PoolOptions {
  size: number;
  /** Run-time settings for each connection. They are set after connecting, so that the URL cannot override them. */
  settings: Record<string, string | number>;
  /** How long a statement may take. Default: for ever. */
  timeoutMs?: number;
  /** A connection broke, or could not be set up. */
  onError?(error: Error): void;
}

export async function applySettings(client: pg.ClientBase, settings: PoolOptions["settings"]): Promise<void> {
  const text = "select set_config(key, value, false) from json_each_text($1)";
  await client.query(text, [JSON.stringify(settings)]);
}

export function openPool(url: string, { size, settings, timeoutMs, onError = () => {} }: PoolOptions): pg.Pool {
  const onConnect = (client: pg.ClientBase): Promise<void> => applySettings(client.on("error", onError), settings);
  // Without these listeners, a restart of the server would end this process.
  return new pg.Pool({ ...configOf(url), query_timeout: timeoutMs, max: size, idleTimeoutMillis: 0, onConnect }).on(
    "error",
    onError,
  );
}
