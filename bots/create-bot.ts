import { type Context, Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { Webhook } from "standardwebhooks";
import type { EndRequest, MoveRequest, Reply } from "../protocol/bot.js";

/** Chooses one stone. A bare number is a column, which is enough on a flat board. */
export type BotFunction = (request: MoveRequest) => Reply | number | Promise<Reply | number>;

export interface BotOptions {
  /** The `whsec_…` secret that the referee was given. With it, a request that is not signed gets status 401. */
  secret?: string | undefined;
  /** Called when a game ends. Giving it sets `notifyEnd` in every reply. */
  onEnd?: ((request: EndRequest) => unknown) | undefined;
}

/** The longest real request, for the last move on the largest board, is under 100 KiB. */
export const MAX_REQUEST_BYTES = 1024 * 1024;

/** Stands in place of the runtime's bindings for a request that came as a line. Nothing on the network can set it. */
export const FROM_STDIN = {};

const GREETING = `This is a Connect Four bot, and it is running. It answers the POST requests of a c4arena referee.
To test it, give this page's address to: c4arena check URL
`;

const refuse = (context: Context, status: 400 | 401 | 413 | 500, error: string): Response =>
  context.json({ error }, status);

const tooLarge = (context: Context): Response =>
  refuse(context, 413, `A request has at most ${MAX_REQUEST_BYTES} bytes.`);

const limitStream = bodyLimit({ maxSize: MAX_REQUEST_BYTES, onError: tooLarge });

function verifierOf(secret: string): Webhook {
  try {
    return new Webhook(secret);
  } catch (cause) {
    throw new Error("A bot's secret is whsec_ followed by base64. Leave it out to accept unsigned requests.", {
      cause,
    });
  }
}

/**
 * Makes a bot's web app, for Node (see `listen`) or any runtime that takes a `fetch` handler.
 *
 * @example
 * export default createBot((request) => request.legalMoves[0]);
 */
export function createBot(choose: BotFunction, { secret, onEnd }: BotOptions = {}): Hono {
  const verifier = secret === undefined ? undefined : verifierOf(secret);

  async function answer(context: Context): Promise<Response> {
    const body = await context.req.text();
    try {
      // A line comes from the process that started the bot, so it has no signature.
      if (context.env !== FROM_STDIN) verifier?.verify(body, context.req.header(), { jsonParse: false });
    } catch (error) {
      return refuse(context, 401, `${(error as Error).message}. Give the referee this bot's secret.`);
    }
    let request: MoveRequest | EndRequest | null;
    try {
      request = JSON.parse(body);
    } catch {
      return refuse(context, 400, "The body is not JSON.");
    }
    if (request?.type === "end") {
      await onEnd?.(request);
      return context.json({});
    }
    if (request?.type !== "move" || !Array.isArray(request.legalMoves)) {
      return refuse(context, 400, 'The body is not a move request, which has "type":"move" and legalMoves.');
    }
    const choice = await choose(request);
    const reply = typeof choice === "number" ? { column: choice } : choice;
    if (typeof reply !== "object" || reply === null) {
      throw new TypeError(`The bot returned ${JSON.stringify(reply)}. Return a column number or one of legalMoves.`);
    }
    return context.json(onEnd ? { notifyEnd: true, ...reply } : reply);
  }

  return new Hono()
    .get("*", (context) => context.text(GREETING))
    .post("*", async (context) => {
      try {
        // Hono's limit opens the body as a web stream, which costs more than a move. A stated length avoids that.
        const length = context.req.header("content-length");
        if (Number(length) > MAX_REQUEST_BYTES) return tooLarge(context);
        const refusal = length === undefined ? await limitStream(context, async () => {}) : undefined;
        return refusal ?? (await answer(context));
      } catch (error) {
        console.error(error);
        // The message stays in the log, because anyone who knows the URL can read a reply.
        return refuse(context, 500, "The bot's function failed. Its log has the error.");
      }
    });
}
