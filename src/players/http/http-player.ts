import { randomUUID } from "node:crypto";
import { unescape as percentDecode } from "node:querystring";
import { setTimeout as sleep } from "node:timers/promises";
import { Webhook } from "standardwebhooks";
import type { EndRequest } from "../../../protocol/bot.js";
import type { BotUrl } from "../../../protocol/bot-url.js";
import { fairClock } from "../../referee/fair-clock.js";
import { evidenceOf, Fault } from "../../referee/faults.js";
import { type Answer, chargedMore, forfeit, type Player, type Question, withTimeLeft } from "../../referee/player.js";
import { readReply } from "../../referee/reply.js";
import { memoize } from "../../support/memoize.js";
import type { CallOptions, Tap } from "../call-options.js";
import type { Dialect } from "../dialects/dialect.js";
import { DIALECTS } from "../dialects/index.js";
import { CONNECT_TIMEOUT_MS, isPublicAddress } from "./address-guard.js";
import { decompressed } from "./compression.js";
import type { Connecting, Connection, Exchange } from "./connection.js";
import type { ConnectionPool } from "./connection-pool.js";
import { ASK_AGAIN, exchangeFault, notJson, withLongWait } from "./http-faults.js";
import { retryAfterMs } from "./retry-after.js";

/** The bot is not charged for this much of an attempt on a socket that it had already closed. */
const FREE_STALE_MS = 250;
const MAX_ASKS_AFTER_STALLS = 3;
const RECONNECT_PAUSE_MS = 250;
/** During a wait, this is how soon it is noticed that the referee has stopped. */
const WAIT_STEP_MS = 100;
/** Ctrl-C reaches bots started from the same shell too. This lets it reach the referee before any verdict. */
const SIGNAL_GRACE_MS = 50;
/** This machine is out of sockets or memory, which is never the bot's fault. */
const OWN_ERRORS = new Set(["EMFILE", "ENFILE", "ENOBUFS", "ENOMEM", "ENETDOWN"]);
/** These errors may be a short outage of this machine's network, so connecting is retried until it times out. */
const PASSING_ERRORS = new Set([...OWN_ERRORS, "EAI_AGAIN", "ENETUNREACH", "EADDRNOTAVAIL"]);

const utf8 = new TextDecoder();

/** Most replies are one of a few short texts, so their parsed forms are cached. Do not modify the result. */
const SHORT_REPLY_CHARACTERS = 32;
const parseShort = memoize((text: string): unknown => JSON.parse(text), String);

/** Whether the server has not handled the request, because it had closed the socket or says so. */
const wasNotTaken = ({ status, problem }: Exchange, connection: Connection): boolean =>
  problem !== "timeout" && (ASK_AGAIN.includes(status) || (problem instanceof Error && connection.wasStale));

const hasFailed = ({ status, problem }: Exchange): boolean => problem !== undefined || status >= 300;

/** A request's body. A signed one keeps its id however often it is sent. */
interface Message {
  body: Buffer | string;
  id?: string;
  connecting?: Connecting;
}

function signatureOf(signer: Webhook, message: Message): Record<string, string> {
  message.id ??= `msg_${randomUUID()}`;
  const { id, body } = message;
  const now = new Date();
  const timestamp = String(Math.floor(now.getTime() / 1000));
  return { "webhook-id": id, "webhook-timestamp": timestamp, "webhook-signature": signer.sign(id, now, body) };
}

/** A bot at a URL. */
export class HttpPlayer implements Player {
  private readonly dialect: Dialect;
  private readonly origin: string;
  private readonly path: string;
  private readonly headers: Record<string, string> = {
    "content-type": "application/json",
    "accept-encoding": "identity",
    "user-agent": "c4arena",
  };
  private readonly tap: Tap | undefined;
  private readonly signer: Webhook | undefined;
  private game: (Connecting & { id: string }) | undefined;

  constructor(
    private readonly pool: ConnectionPool,
    { url, dialect }: BotUrl,
    { secret, tap }: CallOptions = {},
  ) {
    const { origin, pathname, search, username, password } = url;
    this.tap = tap;
    this.dialect = DIALECTS[dialect];
    this.origin = origin;
    this.path = pathname + search;
    this.signer = secret ? new Webhook(secret) : undefined;
    if (username || password) {
      const credentials = Buffer.from(percentDecode(`${username}:${password}`)).toString("base64");
      this.headers.authorization = `Basic ${credentials}`;
    }
  }

  move(question: Question): Promise<Answer> {
    return this.ask(question, question.rejected !== undefined);
  }

  private async ask(question: Question, isAgain: boolean): Promise<Answer> {
    const encoded = this.dialect.encode(question);
    const { gameId, onClock } = question;
    if (this.game?.id !== gameId) this.game = { id: gameId, freeMs: CONNECT_TIMEOUT_MS, onClock };
    const connecting = isAgain ? { freeMs: 0, isAgain, onClock } : this.game;
    const request = { body: this.tap?.rewrite(String(encoded)) ?? encoded, connecting };
    const connection = this.pool.take(this.origin);
    try {
      const disruptions = fairClock.disruptions;
      let exchange = await this.post(connection, request, question.limitMs);
      if (hasFailed(exchange))
        exchange = await this.retry(connection, request, question.limitMs, exchange, disruptions);
      if (exchange.headers["content-encoding"]) exchange = decompressed(exchange);
      const body = utf8.decode(exchange.body);
      const verdict = hasFailed(exchange) ? undefined : this.read(body, question, exchange);
      if (verdict && !(verdict instanceof Fault)) return verdict;

      const { status, elapsedMs } = exchange;
      const waitMs = this.tap?.mayResend() === false ? undefined : retryAfterMs(exchange);
      if (waitMs !== undefined && elapsedMs + waitMs < question.limitMs)
        return this.askLater(question, elapsedMs, waitMs);
      const address = connection.address && !isPublicAddress(connection.address) ? connection.address : undefined;
      const attempt = {
        url: this.origin + this.path,
        written: connection.written,
        limitMs: question.limitMs,
        mayQuote: this.pool.trusted || !address,
      };
      const seen = { request: String(request.body), status: status || undefined, body, elapsedMs, address };
      const fault = verdict ?? exchangeFault(exchange, attempt);
      if (waitMs === undefined) return forfeit(evidenceOf(fault, seen), fault.thought);
      return { ...forfeit(evidenceOf(withLongWait(fault, question.limitMs), seen)), isFinal: true };
    } finally {
      this.pool.giveBack(this.origin, connection);
    }
  }

  async tell(notice: EndRequest, limitMs: number): Promise<boolean> {
    const request = { body: JSON.stringify(notice) };
    const connection = this.pool.take(this.origin);
    let exchange = await this.post(connection, request, limitMs);
    if (wasNotTaken(exchange, connection)) {
      connection.renew();
      exchange = await this.post(connection, request, limitMs);
    }
    this.pool.giveBack(this.origin, connection);
    return exchange.problem !== "timeout";
  }

  canConnect(): Promise<boolean> {
    return this.pool.canConnect(new URL(this.origin));
  }

  /** Waits as a `Retry-After` asks, on the bot's clock, and asks again. */
  private async askLater(question: Question, elapsedMs: number, waitMs: number): Promise<Answer> {
    const endsAt = performance.now() + waitMs;
    for (let leftMs = waitMs; leftMs > 0; leftMs = endsAt - performance.now()) {
      await sleep(Math.min(leftMs, WAIT_STEP_MS));
      if (this.pool.closed) throw new Error("The referee has stopped.");
    }
    const spentMs = elapsedMs + waitMs;
    return chargedMore(await this.ask(withTimeLeft(question, spentMs), true), spentMs);
  }

  private read(body: string, question: Question, exchange: Exchange): ReturnType<typeof readReply> {
    let json: unknown;
    try {
      json = body.length <= SHORT_REPLY_CHARACTERS ? parseShort(body) : JSON.parse(body);
    } catch {
      return notJson(body, exchange);
    }
    const reply = this.dialect.decode(json);
    return reply instanceof Fault ? reply : readReply(reply, question, exchange.elapsedMs);
  }

  private post(connection: Connection, request: Message, limitMs: number): Promise<Exchange> {
    const headers = this.signer ? { ...this.headers, ...signatureOf(this.signer, request) } : this.headers;
    this.tap?.onSend({ url: this.origin + this.path, headers, body: String(request.body) });
    return connection.post(this.path, headers, request.body, limitMs, request.connecting);
  }

  /** Asks again for as long as a failure may be the referee's doing. */
  private async retry(
    connection: Connection,
    request: Message,
    limitMs: number,
    failed: Exchange,
    disruptionsBefore: number,
  ): Promise<Exchange> {
    let exchange = failed;
    let disruptions = disruptionsBefore;
    let asksAfterStalls = 0;
    let pausedMs = 0;
    let staleMs: number | undefined;
    while (hasFailed(exchange) && exchange.problem !== "too-large") {
      const error = exchange.problem === "timeout" ? undefined : exchange.problem;
      if (this.pool.closed || this.tap?.mayResend() === false) break;
      if (exchange.problem && fairClock.disruptedSince(disruptions) && asksAfterStalls < MAX_ASKS_AFTER_STALLS) {
        asksAfterStalls++;
      } else if (wasNotTaken(exchange, connection) && staleMs === undefined) {
        staleMs = Math.max(
          0,
          exchange.elapsedMs - (connection.wasReused && !request.connecting?.isAgain ? FREE_STALE_MS : 0),
        );
        connection.renew();
      } else if (!connection.written && PASSING_ERRORS.has(error?.code ?? "") && pausedMs < CONNECT_TIMEOUT_MS) {
        pausedMs += await sleep(RECONNECT_PAUSE_MS, RECONNECT_PAUSE_MS);
      } else {
        if (error && OWN_ERRORS.has(error.code ?? "")) throw error;
        if (error) await sleep(SIGNAL_GRACE_MS);
        break;
      }
      disruptions = fairClock.disruptions;
      exchange = await this.post(connection, request, limitMs - (staleMs ?? 0));
    }
    if (this.pool.closed) throw new Error("The referee has stopped.");
    return { ...exchange, elapsedMs: exchange.elapsedMs + (staleMs ?? 0) };
  }
}
