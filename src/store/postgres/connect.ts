import pg from "pg";
import { InputError, UsageError } from "../../support/errors.js";
import { storageFault } from "../errors.js";
import { checkSuitability, Unsuitable } from "./suitability.js";
import { connectionAttempts } from "./tls.js";

const CONNECT_TIMEOUT_MS = 10_000;
const KEEP_ALIVE_MS = 10_000;

/** An `@` after the host means that a `/`, `?` or `#` in the password has cut it short. */
const URL_SHAPE = /^postgres(ql)?:\/\/[^/?#]*([/?#][^@]*)?$/i;

/** Our counts, sums and keys stay far below 2^53, so they are read as numbers and not as text. */
const types = new pg.TypeOverrides();
types.setTypeParser(pg.types.builtins.INT8, Number);
types.setTypeParser(pg.types.builtins.NUMERIC, Number);

const CLIENT_OPTIONS: pg.ClientConfig = {
  types,
  connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
  keepAlive: true,
  keepAliveInitialDelayMillis: KEEP_ALIVE_MS,
};

/** Names a database without its password. No message may quote the URL itself. */
export function describeDatabase(url: string): string {
  try {
    if (URL_SHAPE.test(url)) {
      const { database, host, port } = new pg.Client(connectionAttempts(url)[0]);
      return `the database "${database}" at ${host}:${port}`;
    }
  } catch (error) {
    if (error instanceof InputError) throw error;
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

const NO_TLS = /server does not support SSL/;
/** After these errors, trying again with or without TLS would not help. */
const FINAL = /^(28P01|3D000|ECONNREFUSED|ENOTFOUND)|timeout expired/;

/** Matched against an error's SQLSTATE or code, followed by its message. */
const ADVICE: [RegExp, string][] = [
  [/^28P01|password/, "Check the user and the password in --database."],
  [/^3D000/, "Create it first, with createdb."],
  [/^42501/, "Make its user the database's owner."],
  [/^42704/, "c4arena needs PostgreSQL 14 or later."],
  [/^42P07/, "Give c4arena a database of its own."],
  [/^28000.*client certificate/, "Name yours with sslcert=FILE and sslkey=FILE in --database."],
  [/^28000.*no encryption|SSL required/, "If the server wants TLS, add sslmode=require to --database."],
  [/^28000/, "The server's pg_hba.conf must let this user in from this machine."],
  [NO_TLS, "Turn TLS on in the server, or lower sslmode in --database."],
  [/^ERR_TLS_CERT_ALTNAME/, "Use the host name in the server's certificate, or sslmode=verify-ca."],
  [/^CERT_(HAS_EXPIRED|NOT_YET_VALID|REVOKED)/, "Renew the server's certificate."],
  [
    /^\w*(SELF_SIGNED|UNABLE_TO_|CERT_)/,
    "The server's certificate is not trusted. Name its authority's certificate with sslrootcert=FILE in --database.",
  ],
  [/^ERR_O?SSL/, "TLS failed. Check the files that sslcert and sslkey name, and the server's TLS settings."],
];

function codeAndMessage(error: unknown): string {
  const { code = "", message } = error as NodeJS.ErrnoException;
  return `${code} ${message}`;
}

/** Why a database cannot be used, for whoever named it. */
export function unusable(url: string, error: unknown): InputError {
  if (error instanceof InputError) return error;
  const { message, code } = error as NodeJS.ErrnoException;
  if (error instanceof Unsuitable) return new InputError(`Cannot use ${describeDatabase(url)}: ${message}`);
  const advice =
    storageFault(error) ??
    ADVICE.find(([pattern]) => pattern.test(codeAndMessage(error)))?.[1] ??
    "Check --database, and that PostgreSQL is running.";
  return new InputError(`Cannot use ${describeDatabase(url)}: ${(message || code)?.trim()}. ${advice}`);
}

/** For each URL, the attempt that last succeeded. A pool cannot try several, so it uses this one. */
const succeeded = new Map<string, pg.ClientConfig>();

/** Opens one connection, with or without TLS as the URL and the server allow. */
export async function connect(url: string, timeoutMs?: number): Promise<pg.Client> {
  const failures: unknown[] = [];
  for (const attempt of connectionAttempts(url)) {
    // A broken connection also fails its queries, which is where it is dealt with.
    const client = new pg.Client({ ...CLIENT_OPTIONS, ...attempt, query_timeout: timeoutMs }).on("error", () => {});
    try {
      await client.connect();
      succeeded.set(url, attempt);
      return client;
    } catch (error) {
      client.end().catch(() => {});
      if (FINAL.test(codeAndMessage(error))) throw error;
      failures.push(error);
    }
  }
  throw failures.find((error) => !NO_TLS.test(codeAndMessage(error))) ?? failures[0];
}

/** Opens one connection, and refuses a database that an arena cannot live in. */
export async function connectToSuitable(url: string, timeoutMs = CONNECT_TIMEOUT_MS): Promise<pg.Client> {
  const client = await connect(url, timeoutMs);
  try {
    await checkSuitability(client, () => connect(url, timeoutMs));
    return client;
  } catch (error) {
    client.end().catch(() => {});
    throw error instanceof Unsuitable ? unusable(url, error) : error;
  }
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

/** This thread must have connected to the URL before. */
export function openPool(url: string, { size, settings, timeoutMs, onError = () => {} }: PoolOptions): pg.Pool {
  const attempt = succeeded.get(url);
  if (!attempt) throw new Error("A pool was opened before the first connection.");
  const onConnect = (client: pg.ClientBase): Promise<void> => applySettings(client.on("error", onError), settings);
  const options = { ...CLIENT_OPTIONS, ...attempt, query_timeout: timeoutMs, max: size, idleTimeoutMillis: 0 };
  // Without these listeners, a restart of the server would end this process.
  return new pg.Pool({ ...options, onConnect }).on("error", onError);
}
