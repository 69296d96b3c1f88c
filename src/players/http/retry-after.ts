import type { Exchange } from "./connection.js";

/** Even a server that asks for no wait gets this one, so that it is not flooded. */
const SHORTEST_WAIT_MS = 100;

/** How long a reply with status 429 or 503 asks the referee to wait, if it says. */
export function retryAfterMs({ status, headers }: Exchange): number | undefined {
  if (status !== 429 && status !== 503) return undefined;
  const [text = ""] = [headers["retry-after"] ?? []].flat();
  // A date is counted from the server's own, so that its clock need not be right.
  const now = Date.parse(String(headers.date)) || Date.now();
  const untilDate = /^\s*[a-z]{3}/i.test(text) ? Date.parse(text) - now : Number.NaN;
  const waitMs = /^\s*\d+(\.\d+)?\s*$/.test(text) ? 1000 * Number(text) : untilDate;
  return Number.isNaN(waitMs) ? undefined : Math.max(SHORTEST_WAIT_MS, waitMs);
}
