import { MAX_REPLY_BYTES } from "../../protocol/limits.js";
import { ADDRESS_REFUSED, CONNECT_TIMEOUT_MS } from "./address-guard.js";
import type { Exchange } from "./connection.js";
import { Fault, type FaultCode, tooSlow } from "./faults.js";

const STATUS_FAULTS: Record<number, FaultCode> = {
  401: "unauthorised",
  403: "unauthorised",
  404: "not-found",
  405: "not-post",
  429: "unavailable",
  501: "not-post",
  502: "unavailable",
  503: "unavailable",
  504: "unavailable",
};

/** Node's own message would name the bot's address, so only the error's code is passed on. */
function networkFault(error: NodeJS.ErrnoException, written: boolean, status: number): Fault {
  const code = error.code ?? error.name;
  // Once undici has read a Content-Length, it blames that for any fault in the headers that follow.
  const inHeaders = code === "UND_ERR_HEADERS_OVERFLOW" || (code === "UND_ERR_RES_CONTENT_LENGTH_MISMATCH" && !status);
  if (inHeaders || error.name === "HTTPParserError") return new Fault("not-http", "The reply is not valid HTTP.");
  if (code === "UND_ERR_SOCKET" && /^bad (response|upgrade)/.test(error.message))
    return new Fault("not-http", "The reply begins with status 100 or 101, which the request did not ask for.");
  if (written) return new Fault("broken", `The connection broke before the reply was whole (${code}).`);
  if (code === ADDRESS_REFUSED) return new Fault("address-refused", "The URL leads to an address that is not public.");
  if (code === "ECONNREFUSED") return new Fault("refused", "The connection was refused: nothing listens there.");
  if (code === "ENOTFOUND" || code === "EAI_AGAIN") return new Fault("unknown-host", "The host name was not found.");
  if (code === "UND_ERR_CONNECT_TIMEOUT" || code === "ETIMEDOUT") {
    return new Fault("no-connection", `No connection was made in ${CONNECT_TIMEOUT_MS / 1000} s.`);
  }
  if (/CERT|SSL|TLS|SIGNATURE|EPROTO/.test(code)) return new Fault("tls", `The TLS handshake failed (${code}).`);
  return new Fault("broken", `No connection could be made (${code}).`);
}

/** What is wrong with an exchange as HTTP, if anything. A bad status outranks what became of its body. */
export function httpFault({ status, problem }: Exchange, written: boolean, limitMs: number): Fault | undefined {
  if (status >= 300) {
    const code = status < 400 ? "redirect" : (STATUS_FAULTS[status] ?? "bad-status");
    return new Fault(code, `The reply has status ${status}.`);
  }
  if (problem === undefined) return undefined;
  if (problem === "timeout" && status === 0) return tooSlow(limitMs);
  if (problem === "timeout") {
    return new Fault(
      "timeout",
      `The reply began, but had not ended after ${Math.round(limitMs)} ms. Is its Content-Length right?`,
    );
  }
  if (problem === "too-large") return new Fault("too-large", `The reply is over ${MAX_REPLY_BYTES / 1024} KiB.`);
  return networkFault(problem, written, status);
}
