import { MAX_REPLY_BYTES } from "../../../protocol/limits.js";
import { botFault, defineFaults, Fault, tooSlow } from "../../referee/faults.js";
import { ADDRESS_REFUSED, CONNECT_TIMEOUT_MS } from "./address-guard.js";
import type { Exchange } from "./connection.js";

const httpFault = defineFaults({
  "invalid-reply": {
    redirect: "Give the final URL: redirects are not followed. Check https and a trailing slash.",
    unauthorised: "Check the user:password@ in the URL, or the signing secret.",
    "not-found": "Check the URL's path. The referee posts to exactly the URL given.",
    "not-post": "Accept POST at this URL.",
    unavailable: "A proxy or tunnel answered for the bot. Check that the bot behind it is running.",
    "proxy-tls": "A proxy could not make a TLS connection to the bot. Check the bot's certificate.",
    "rate-limited": "The bot's server or host limits requests. Raise that limit, or lower the bot's concurrency.",
    "not-taken":
      "The server turned the request away twice. Check that it serves this host name, and its time limit for reading requests.",
    "request-refused": "Let the server take and send application/json, and raise its limits on the size of a request.",
    "http-version": "Let the server accept HTTP/1.1, which is what the referee speaks.",
    compressed: "Send the reply uncompressed, as the request's Accept-Encoding: identity asks.",
    "bad-status": "Answer with status 200. The bot's own log should show what went wrong.",
    "not-http": "Answer in well-formed HTTP/1.x, and check the port and http against https.",
    "not-json": "Send one JSON object, such as an element of legalMoves, and check that the URL is the bot's.",
  },
  unreachable: {
    refused: "Start the bot, and check the host and port.",
    "unknown-host": "Check the spelling of the host name.",
    "no-connection": "Check that the host is up and that no firewall is in the way.",
    tls: "Serve a valid certificate for this host name, with its whole chain, over TLS 1.2 or later.",
    broken: "The bot probably crashed, or sent a wrong Content-Length. See its log.",
    "address-refused": "Give a public URL, or ask the host to submit it or to allow its address with --allow-bots.",
  },
});

/** The server has not handled the request, and wants it again on a new connection. */
export const ASK_AGAIN = [408, 421, 425];

const STATUSES: [Parameters<typeof httpFault>[0], number[]][] = [
  ["unauthorised", [401, 403]],
  ["not-found", [404, 410]],
  ["not-post", [405, 501]],
  ["not-taken", ASK_AGAIN],
  ["request-refused", [406, 413, 414, 415, 431]],
  ["http-version", [426, 505]],
  ["rate-limited", [429]],
  // Those above 504 are in no standard. Cloudflare and other proxies send them when they get no reply from the bot.
  ["unavailable", [502, 503, 504, 520, 521, 522, 523, 524, 527, 529, 530, 598, 599]],
  ["proxy-tls", [525, 526]],
];
const STATUS_FAULTS = new Map(STATUSES.flatMap(([code, statuses]) => statuses.map((status) => [status, code])));

const PROXY_VARIABLES = ["HTTP_PROXY", "HTTPS_PROXY", "http_proxy", "https_proxy"];
const MAX_LOCATION_CHARACTERS = 300;

/** What is known of a request, apart from its reply. */
export interface Attempt {
  url: string;
  written: boolean;
  limitMs: number;
  /** Whether whoever gave the URL may read what came back. */
  mayQuote: boolean;
}

/** An HTTP/2 server begins with a SETTINGS frame, whose head has the type 4, no flags and stream 0. */
const isHttp2 = (data = ""): boolean => data.startsWith("\0\0") && data.startsWith("\x04\0\0\0\0\0", 3);

/** Node's own message would name the bot's address, so only the error's code is passed on. */
function connectFault(code: string): Fault {
  if (code === "ECONNREFUSED") return httpFault("refused", "The connection was refused: nothing listens there.");
  if (code === "ENOTFOUND" || code === "EAI_AGAIN") return httpFault("unknown-host", "The host name was not found.");
  if (code === "UND_ERR_CONNECT_TIMEOUT" || code === "ETIMEDOUT") {
    return httpFault("no-connection", `No connection was made in ${CONNECT_TIMEOUT_MS / 1000} s.`);
  }
  if (code === "ERR_SSL_WRONG_VERSION_NUMBER" || code === "ERR_SSL_PACKET_LENGTH_TOO_LONG")
    return httpFault("tls", "The server does not speak TLS.", "Use http:// in the URL, or the port that has TLS.");
  if (/CERT|SSL|TLS|SIGNATURE|EPROTO/.test(code)) return httpFault("tls", `The TLS handshake failed (${code}).`);
  return httpFault("broken", `No connection could be made (${code}).`, "Check the host, the port and any firewall.");
}

/** A proxy would get round the address guard, and its delays and failures would count against the bot. */
function withProxyAdvice(fault: Fault): Fault {
  const variable = PROXY_VARIABLES.find((name) => process.env[name]);
  if (!variable) return fault;
  const advice = `${variable} is not used for bots: the referee must be able to reach them directly.`;
  return new Fault(fault.termination, fault.code, fault.cause, `${fault.fix} ${advice}`);
}

function networkFault(error: NodeJS.ErrnoException & { data?: string }, written: boolean, status: number): Fault {
  const code = error.code ?? error.name;
  if (code.endsWith("NO_APPLICATION_PROTOCOL") || isHttp2(error.data))
    return httpFault("http-version", "The server speaks only HTTP/2.");
  // Once undici has read a Content-Length, it blames that for any fault in the headers that follow.
  const inHeaders = code === "UND_ERR_HEADERS_OVERFLOW" || (code === "UND_ERR_RES_CONTENT_LENGTH_MISMATCH" && !status);
  if (inHeaders || error.name === "HTTPParserError") return httpFault("not-http", "The reply is not valid HTTP.");
  if (code === "UND_ERR_SOCKET" && /^bad (response|upgrade)/.test(error.message))
    return httpFault("not-http", "The server switches protocols, or sends interim (1xx) replies without end.");
  if (written) return httpFault("broken", `The connection broke before the reply was whole (${code}).`);
  if (code === ADDRESS_REFUSED) return httpFault("address-refused", "The URL leads to an address that is not public.");
  return withProxyAdvice(connectFault(code));
}

function redirectFault({ status, headers: { location } }: Exchange, { url, mayQuote }: Attempt): Fault {
  if (typeof location !== "string" || !location || !URL.canParse(location, url))
    return httpFault("bad-status", `The reply has status ${status}, and no Location to go to.`);
  const cause = `The reply has status ${status}, a redirect.`;
  if (!mayQuote) return httpFault("redirect", cause);
  const target = Object.assign(new URL(location, url), { username: "", password: "" });
  const shown = target.href.slice(0, MAX_LOCATION_CHARACTERS);
  return httpFault("redirect", cause, `Redirects are not followed. If the bot is at ${shown} then give that URL.`);
}

/** What is wrong with an exchange as HTTP. A bad status is reported in preference to a problem with the body. */
export function exchangeFault(exchange: Exchange, attempt: Attempt): Fault {
  const { status, problem } = exchange;
  const { limitMs } = attempt;
  if (status >= 300 && status < 400) return redirectFault(exchange, attempt);
  if (status >= 400 || !problem)
    return httpFault(STATUS_FAULTS.get(status) ?? "bad-status", `The reply has status ${status}.`);
  if (problem === "timeout" && status === 0) return tooSlow(limitMs);
  if (problem === "timeout") {
    return botFault(
      "timeout",
      `The reply began, but had not ended after ${Math.round(limitMs)} ms. Is its Content-Length right?`,
    );
  }
  if (problem === "too-large") return botFault("too-large", `The reply is over ${MAX_REPLY_BYTES / 1024} KiB.`);
  return networkFault(problem, attempt.written, status);
}

/** The fault of a reply whose `Retry-After` asks for a wait that the clock does not allow. */
export const withLongWait = ({ termination, code, cause }: Fault, limitMs: number): Fault =>
  new Fault(
    termination,
    code,
    `${cause} Its Retry-After asks for a longer wait than the ${Math.round(limitMs)} ms that were on the clock.`,
    "Waiting is on the bot's clock. Play with a larger bank, or lower the bot's concurrency.",
  );

/** Why a body that came with a good status is not JSON. */
export function notJson(body: string, { headers }: Exchange): Fault {
  // Compressed bytes are no valid UTF-8, so they decode to the replacement character.
  if (headers["content-encoding"] && body.includes("\ufffd"))
    return httpFault("compressed", "The reply is compressed in a way that the referee cannot read.");
  const what = body.trim() === "" ? "empty" : body.trimStart().startsWith("<") ? "HTML, not JSON" : "not JSON";
  return httpFault("not-json", `The reply is ${what}.`);
}
