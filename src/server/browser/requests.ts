import type { Problem } from "../../../protocol/api.js";
import type { ArenaEvent } from "../../../protocol/events.js";
import { type Query, withQuery } from "../views/paths.js";

const RECONNECT_MS = 10_000;
/** Longer than the arena waits for a house bot. */
const WAIT_MS = 15_000;
/** An analysis may wait behind those of other visitors. */
export const ANALYSIS_WAIT_MS = 60_000;

/** Gets JSON, or with `body` posts it. A refusal is thrown, with the arena's words for it. */
export async function ask<Answer>(path: string, body?: object, waitMs = WAIT_MS): Promise<Answer> {
  const posted = body && {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  const signal = AbortSignal.timeout(waitMs);
  const response = await fetch(path, { ...posted, signal }).catch(() => undefined);
  const answer: unknown = await response?.json().catch(() => undefined);
  if (response?.ok && answer) return answer as Answer;
  if (signal.aborted) throw new Error(`The arena did not answer within ${waitMs / 1000} s.`);
  throw new Error((answer as Problem | undefined)?.detail ?? "The arena cannot be reached.");
}

/**
 * Follows the arena's events while the page is in view: a browser has only six connections to a server, for all
 * its tabs. `onOpen` is called whenever events may have been missed, and `onLost` when the stream breaks.
 */
export function follow(
  query: Query,
  onEvent: (event: ArenaEvent) => void,
  onOpen: () => void,
  onLost = (): void => {},
): void {
  let source: EventSource | undefined;
  const connect = (): void => {
    source?.close();
    source = document.hidden ? undefined : new EventSource(withQuery("/api/v1/events", query));
    source?.addEventListener("open", onOpen);
    source?.addEventListener("error", onLost);
    for (const type of ["move", "result", "standings", "tournament"]) {
      source?.addEventListener(type, ({ data }) => onEvent(JSON.parse(data)));
    }
  };
  document.addEventListener("visibilitychange", connect);
  // A browser reconnects by itself after a broken connection, but not after a refusal or a proxy's error page.
  setInterval(() => source?.readyState === EventSource.CLOSED && connect(), RECONNECT_MS);
  connect();
}
