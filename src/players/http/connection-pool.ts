import { type Connector, guardedConnector } from "./address-guard.js";
import { Connection } from "./connection.js";

const SWEEP_MS = 60_000;
const UNGUARDED = guardedConnector(() => true);

/**
 * Keeps connections by origin. It reuses the most recent one, and opens another only when all are busy. This suits a
 * single-threaded server, which serves one socket until that closes.
 */
export class ConnectionPool {
  closed = false;
  /** Whether its URLs come from people who may call any address. */
  readonly trusted: boolean;
  private readonly idle = new Map<string, Connection[]>();
  private readonly all = new Set<Connection>();
  private readonly connector: Connector;
  private readonly sweeper = setInterval(() => this.closeIdle(), SWEEP_MS).unref();

  /**
   * Without a `guarded` connector the pool is trusted. `mayWrite` is called just before each request is written, and a
   * caller that returns false from it must then close the pool.
   */
  constructor(
    guarded?: Connector,
    private readonly mayWrite?: () => boolean,
  ) {
    this.trusted = !guarded;
    this.connector = guarded ?? UNGUARDED;
  }

  /** Whether a new connection can be made. Nothing is sent on it. */
  canConnect({ protocol, host, hostname, port }: URL): Promise<boolean> {
    return new Promise((resolve) =>
      this.connector({ protocol, host, hostname: hostname.replace(/^\[|\]$/g, ""), port }, (error, socket) => {
        socket?.destroy();
        resolve(!error);
      }),
    );
  }

  take(origin: string): Connection {
    if (this.closed) throw new Error("The referee has stopped.");
    let connection = this.idle.get(origin)?.pop();
    if (!connection) {
      connection = new Connection(origin, this.connector, this.mayWrite);
      this.all.add(connection);
    }
    return connection;
  }

  giveBack(origin: string, connection: Connection): void {
    const idle = this.idle.get(origin);
    if (idle) idle.push(connection);
    else this.idle.set(origin, [connection]);
  }

  closeIdle(): void {
    for (const connection of [...this.idle.values()].flat()) {
      this.all.delete(connection);
      void connection.close();
    }
    this.idle.clear();
  }

  /** Ends every request in flight. Their callers throw, so that no bot is blamed. */
  async close(): Promise<void> {
    this.closed = true;
    clearInterval(this.sweeper);
    await Promise.all([...this.all].map((connection) => connection.close()));
  }
}
