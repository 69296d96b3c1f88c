import { Readable } from "node:stream";
import { type ArenaEvent, arenaEventSchema, type EventQuery, eventQuerySchema } from "../../../protocol/events.js";
import type { Arena } from "../../arena/arena.js";
import type { Feed } from "../../arena/feed.js";
import { parseRules } from "../../game/rules.js";
import type { Limits } from "../limits.js";
import { sendStream } from "../send-stream.js";
import type { AddRoute } from "./route.js";

const HEARTBEAT_MS = 15_000;
/** A reader that falls this far behind is dropped. A browser then reconnects by itself. */
const MAX_BACKLOG_BYTES = 256 * 1024;

function filterOf({ rules, tournament, types }: EventQuery): (event: ArenaEvent) => boolean {
  const name = rules && parseRules(rules).name;
  const wanted = types ? types.split(",").map((type) => type.trim()) : undefined;
  return (event) =>
    (!name || event.rules === name) &&
    (!tournament || ("tournament" in event && event.tournament === tournament)) &&
    (!wanted || wanted.includes(event.type));
}

function eventStream(feed: Feed, wants: (event: ArenaEvent) => boolean): Readable {
  const stream = new Readable({
    read: () => {},
    destroy(error, done) {
      unsubscribe();
      clearInterval(heartbeat);
      done(error);
    },
  });
  const send = (text: string): unknown =>
    stream.readableLength > MAX_BACKLOG_BYTES ? stream.destroy() : stream.push(text);
  const heartbeat = setInterval(() => send(":\n\n"), HEARTBEAT_MS);
  const unsubscribe = feed.subscribe((items) => {
    const text = items
      .map(({ event, json }) => (wants(event) ? `event: ${event.type}\ndata: ${json}\n\n` : ""))
      .join("");
    if (text) send(text);
  });
  send("retry: 2000\n\n");
  return stream;
}

/** The last header tells nginx not to hold events back. */
const HEADERS = { "Content-Type": "text/event-stream", "Cache-Control": "no-cache", "X-Accel-Buffering": "no" };

export function eventRoutes(route: AddRoute, { feed }: Arena, limits: Limits): void {
  route(
    "GET /events",
    {
      id: "followEvents",
      summary: "Follow moves, results and standings",
      description:
        "When a competition plays faster than anyone could read, some of its moves and results are left out.",
      limits: limits.events,
      query: eventQuerySchema,
      reply: [arenaEventSchema, "Server-sent events. The schema is that of each one's data."],
      types: [HEADERS["Content-Type"]],
    },
    ({ query, context }) => {
      const wants = filterOf(query);
      return sendStream(context, () => eventStream(feed, wants), HEADERS);
    },
  );
}
