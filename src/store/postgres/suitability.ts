import type pg from "pg";

/** A database that answers, but on which an arena would go wrong later. The message has the cause and the mend. */
export class Unsuitable extends Error {}

const backendOf = async (client: pg.Client): Promise<number> =>
  (await client.query("select pg_backend_pid() as pid")).rows[0].pid;

/**
 * Whether each of two clients keeps one server process to itself. A pooler in transaction mode gives both clients the
 * same process, or gives one client different processes, and this order of queries reveals either.
 */
async function keepsSessions(clients: pg.Client[]): Promise<boolean> {
  const backends = clients.map(() => new Set<number>());
  for (const at of [0, 0, 1, 0, 1, 1, 0, 1, 0, 1]) backends[at].add(await backendOf(clients[at]));
  return backends.every((seen) => seen.size === 1) && new Set(backends.flatMap((seen) => [...seen])).size === 2;
}

/** Throws `Unsuitable` unless the database can hold any text, and the connection can hold a lock. It only reads. */
export async function checkSuitability(client: pg.Client, connectAgain: () => Promise<pg.Client>): Promise<void> {
  const [{ server_encoding: encoding }] = (await client.query("show server_encoding")).rows;
  if (encoding !== "UTF8")
    throw new Unsuitable(
      `its encoding is ${encoding}, which cannot hold all text. Make one with createdb --encoding UTF8 ` +
        "--template template0, and move any arena there with pg_dump.",
    );
  // A pooler makes up the process id that it announces, so a matching id means a direct connection.
  if ((await backendOf(client)) === (client as pg.Client & { processID: number }).processID) return;
  const other = await connectAgain();
  if (!(await keepsSessions([client, other]).finally(() => other.end())))
    throw new Unsuitable(
      "it is a pooler in transaction or statement mode, through which two servers could both lead. " +
        "Connect to PostgreSQL directly, or set the pooler to session mode.",
    );
}
