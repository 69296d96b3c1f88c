import { setTimeout as sleep } from "node:timers/promises";
import type pg from "pg";
import { InputError } from "../../support/errors.js";
import { applySettings, connectToSuitable, type PoolOptions, unusable } from "./connect.js";

const RECONNECT_MS = 500;
const COMPLAINT_GAP_MS = 60_000;

export interface SessionOptions extends Pick<PoolOptions, "settings"> {
  /** A statement that takes longer ends the session, since the network may have failed silently. */
  timeoutMs: number;
}

/** One connection that is never reopened, so that what depends on it, such as a lock, ends with it. */
export class Session {
  private readonly loss = new AbortController();
  private heard = new Set<string>();
  private resume = (): void => {};

  private constructor(private readonly client: pg.Client) {
    client.on("error", (error) => this.lose(error));
    client.on("notification", ({ payload = "" }) => this.nudge(payload));
  }

  static async open(url: string, { settings, timeoutMs }: SessionOptions): Promise<Session> {
    const session = new Session(await connectToSuitable(url, timeoutMs));
    try {
      await session.set(settings);
    } catch (error) {
      session.close();
      throw error;
    }
    return session;
  }

  /** Aborted, with the cause, when the connection has broken. */
  get lost(): AbortSignal {
    return this.loss.signal;
  }

  set(settings: PoolOptions["settings"]): Promise<void> {
    return applySettings(this.client, settings);
  }

  async query<Row extends object>(text: string, ...values: unknown[]): Promise<Row[]> {
    this.lost.throwIfAborted();
    return (await this.client.query<Row>(text, values)).rows;
  }

  /** Waits for a notification or a nudge, unless one has come since the last pause. Returns their topics. */
  async pause(ms: number): Promise<Set<string>> {
    if (this.heard.size === 0) {
      let timer: NodeJS.Timeout | undefined;
      await new Promise<void>((resume) => {
        this.resume = resume;
        timer = setTimeout(resume, ms);
      });
      clearTimeout(timer);
    }
    this.lost.throwIfAborted();
    const { heard } = this;
    this.heard = new Set();
    return heard;
  }

  nudge(topic = "nudge"): void {
    this.heard.add(topic);
    this.resume();
  }

  close(): void {
    this.lose(new Error("The connection to the database was closed."));
    this.client.end().catch(() => {});
  }

  private lose(error: Error): void {
    this.loss.abort(error);
    this.nudge();
  }
}

/**
 * Runs `use` with a session, and again with a new one each time that it throws, until it returns or the signal aborts.
 * If the first connection fails, that error is thrown, since the user must put it right.
 */
export async function keepConnected(
  url: string,
  { signal, ...options }: SessionOptions & { signal: AbortSignal },
  use: (session: Session) => Promise<void>,
  onTrouble: (error: unknown) => void,
): Promise<void> {
  let session: Session | undefined;
  let complainedAt = -Infinity;
  signal.addEventListener("abort", () => session?.nudge());
  while (!signal.aborted) {
    const last = session;
    try {
      session = await Session.open(url, options);
      return await use(session);
    } catch (error) {
      if (!session || isHopeless(error)) throw unusable(url, error);
      if (signal.aborted) return;
      if (session !== last || performance.now() - complainedAt > COMPLAINT_GAP_MS) {
        complainedAt = performance.now();
        onTrouble(error);
      }
    } finally {
      session?.close();
    }
    await sleep(RECONNECT_MS, undefined, { signal }).catch(() => {});
  }
}

/** Whether retrying is pointless, as it is for a missing privilege or a database from a later release. */
const isHopeless = (error: unknown): boolean =>
  error instanceof InputError || /^42/.test((error as { code?: string }).code ?? "");
