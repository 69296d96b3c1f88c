import { Webhook } from "standardwebhooks";
import type { MoveRequest } from "../../../protocol/bot.js";
import { Connection } from "../../referee/connection.js";
import { ConnectionPool } from "../../referee/connection-pool.js";
import { HttpPlayer } from "../../referee/http-player.js";
import type { Answer, Question } from "../../referee/player.js";
import type { Sent } from "./report.js";

/** Changes a request of the native protocol on its way to the bot. */
export type Rewrite = (request: MoveRequest) => object;

/** The referee's connections to a bot, with a tap that shows each request as it is sent and can alter it. */
export class Wire extends ConnectionPool {
  private readonly secret: string | undefined;
  private tap: ((sent: Sent) => void) | undefined;

  constructor(secret: string | undefined) {
    super();
    this.secret = secret;
  }

  async send(url: string, question: Question, rewrite?: Rewrite): Promise<{ answer: Answer; sent?: Sent }> {
    let last: Sent | undefined;
    // The player takes its connection before it first waits, so requests that overlap keep their own taps.
    this.tap = (sent) => {
      if (rewrite) this.replaceBody(sent, JSON.stringify(rewrite(JSON.parse(sent.body))));
      last = sent;
    };
    const answer = await new HttpPlayer(this, url, this.secret).move(question);
    return { answer, sent: last };
  }

  /** Passes on a game's end to a bot that asked for it. */
  tell(url: string, ...notice: Parameters<HttpPlayer["tell"]>): Promise<boolean> {
    this.tap = undefined;
    return new HttpPlayer(this, url, this.secret).tell(...notice);
  }

  override take(origin: string): Connection {
    const { tap } = this;
    const connection = super.take(origin);
    connection.post = (path, list, body, limitMs) => {
      const headers = Object.fromEntries(list.flatMap((name, at) => (at % 2 === 0 ? [[name, list[at + 1]]] : [])));
      const sent = { url: origin + path, headers, body };
      tap?.(sent);
      return Connection.prototype.post.call(connection, path, Object.entries(headers).flat(), sent.body, limitMs);
    };
    return connection;
  }

  private replaceBody(sent: Sent, body: string): void {
    const { headers } = sent;
    sent.body = body;
    if (!this.secret) return;
    const signedAt = new Date(1000 * Number(headers["webhook-timestamp"]));
    headers["webhook-signature"] = new Webhook(this.secret).sign(headers["webhook-id"], signedAt, body);
  }
}
