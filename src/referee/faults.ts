import type { Evidence } from "../../protocol/evidence.js";
import type { Forfeit } from "../game/types.js";

/** For each way in which a bot can fail: the ending that it earns, and the likely fix. */
const FAULTS = {
  timeout: ["timeout", "Answer within time.moveMs, and leave a margin for the network."],
  "column-full": ["illegal-move", "Pick a move from legalMoves. Row 0 of the board is the bottom."],
  "off-board": ["illegal-move", "Pick a move from legalMoves. Columns, rows and slices count from 0."],
  "cell-closed": ["illegal-move", "Pick a move from legalMoves, and send its row too."],
  redirect: ["invalid-reply", "Give the final URL: redirects are not followed. Check https and a trailing slash."],
  unauthorised: ["invalid-reply", "Check the user:password@ in the URL, or the signing secret."],
  "not-found": ["invalid-reply", "Check the URL's path. The referee posts to exactly the URL given."],
  "not-post": ["invalid-reply", "Accept POST at this URL."],
  unavailable: ["invalid-reply", "A proxy or tunnel answered for the bot. Check that the bot behind it is running."],
  "proxy-tls": ["invalid-reply", "A proxy could not make a TLS connection to the bot. Check the bot's certificate."],
  "rate-limited": [
    "invalid-reply",
    "The bot's server or host limits requests. Raise that limit, or lower the bot's concurrency.",
  ],
  "not-taken": [
    "invalid-reply",
    "The server turned the request away twice. Check that it serves this host name, and its time limit for reading requests.",
  ],
  "request-refused": [
    "invalid-reply",
    "Let the server take and send application/json, and raise its limits on the size of a request.",
  ],
  "http-version": ["invalid-reply", "Let the server accept HTTP/1.1, which is what the referee speaks."],
  compressed: ["invalid-reply", "Send the reply uncompressed, as the request's Accept-Encoding: identity asks."],
  "bad-status": ["invalid-reply", "Answer with status 200. The bot's own log should show what went wrong."],
  "too-large": ["invalid-reply", "Send only the move, such as an element of legalMoves."],
  "not-http": ["invalid-reply", "Answer in well-formed HTTP/1.x, and check the port and http against https."],
  "not-json": [
    "invalid-reply",
    "Send one JSON object, such as an element of legalMoves, and check that the URL is the bot's.",
  ],
  "no-move": ["invalid-reply", 'Send an object with a column, such as {"column":3}, or any element of legalMoves.'],
  "wrong-type": ["invalid-reply", 'Send numbers as whole JSON numbers: 3, not "3" or 3.5.'],
  "wrong-extra": ["invalid-reply", "Send comment as a string, and the flags as true or false."],
  "not-kaggle": [
    "invalid-reply",
    "Return a column as an int. A bot that is no Kaggle agent needs a plain http:// URL.",
  ],
  "no-agent": [
    "invalid-reply",
    "Kaggle's http-server needs ?agents[]=/path/to/agent.py in the URL. But it runs any Python that it is sent, so never expose it: serve the agent with the Python starter, as docs/protocol.md shows.",
  ],
  crashed: ["invalid-reply", "The bot's code threw an error. Replay the request to find it."],
  refused: ["unreachable", "Start the bot, and check the host and port."],
  "unknown-host": ["unreachable", "Check the spelling of the host name."],
  "no-connection": ["unreachable", "Check that the host is up and that no firewall is in the way."],
  tls: ["unreachable", "Serve a valid certificate for this host name, with its whole chain, over TLS 1.2 or later."],
  broken: ["unreachable", "The bot probably crashed, or sent a wrong Content-Length. See its log."],
  "address-refused": [
    "unreachable",
    "Give a public URL, or ask the host to submit it or to allow its address with --allow-bots.",
  ],
} as const satisfies Record<string, readonly [Forfeit, string]>;

export type FaultCode = keyof typeof FAULTS;

/** A bot's failure. `cause` never quotes the reply or the URL, which not every reader may see. */
export class Fault {
  readonly code: FaultCode;
  readonly cause: string;
  readonly fix: string;

  constructor(code: FaultCode, cause: string, fix: string = FAULTS[code][1]) {
    this.code = code;
    this.cause = cause;
    this.fix = fix;
  }
}

const BODY_EXCERPT_CHARACTERS = 1024;

type Seen = Pick<Evidence, "request" | "elapsedMs" | "status" | "body" | "address">;

export function evidenceOf({ code, cause, fix }: Fault, seen: Seen): Evidence {
  const [termination] = FAULTS[code];
  const body = seen.body?.slice(0, BODY_EXCERPT_CHARACTERS).toWellFormed() || undefined;
  return { termination, code, cause, fix, ...seen, body, elapsedMs: Math.round(seen.elapsedMs * 10) / 10 };
}

export const tooSlow = (limitMs: number): Fault =>
  new Fault("timeout", `No whole reply came in ${Math.round(limitMs)} ms.`);
