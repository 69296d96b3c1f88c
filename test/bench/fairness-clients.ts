// The clients and bots of the fairness benchmark. Everything is on loopback, and each client has a source address.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { createServer as createTlsServer } from "node:https";
import { connect, createServer as createSocketServer } from "node:net";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { Agent, fetch } from "undici";

/** Makes a certificate for 127.0.0.1, and returns its file with the options of a server that uses it. */
export function makeCertificate(folder) {
  const [key, cert] = ["key.pem", "cert.pem"].map((name) => join(folder, name));
  const options = "req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=bot -addext subjectAltName=IP:127.0.0.1";
  execFileSync("openssl", [...options.split(" "), "-keyout", key, "-out", cert], { stdio: "ignore" });
  return { file: cert, key: readFileSync(key), cert: readFileSync(cert) };
}

/** Serves bots whose path says how they behave. Each answers a practice request at once. */
export async function serveBots(signal, certificate) {
  const seen = { asked: new Map(), published: new Map() };
  const replies = new Map();
  async function answer(request, response) {
    const { practice, legalMoves, gameId, moves } = await json(request);
    const [, kind, ms] = request.url.split("/");
    replies.set(request.url, (replies.get(request.url) ?? 0) + 1);
    const waitMs = kind === "wait" ? Number(ms) : kind === "turning" && replies.get(request.url) > 25 ? 900 : 0;
    if (!practice && waitMs > 0) await sleep(waitMs);
    if (!practice && kind === "tls") seen.asked.set(`${gameId} ${moves.length}`, Date.now());
    if (kind === "tls") response.setHeader("Connection", "close");
    const move = legalMoves[Math.floor(Math.random() * legalMoves.length)];
    response.end(JSON.stringify(kind === "talker" ? { ...move, comment: "\u0001".repeat(256) } : move));
  }
  const handle = (request, response) => answer(request, response).catch(() => response.destroy());
  const secure = certificate && createTlsServer(certificate, handle);
  const stalling = createSocketServer({ pauseOnConnect: true }, (socket) =>
    setTimeout(
      () =>
        secure.emit(
          "connection",
          socket.on("error", () => {}),
        ),
      replies.size > 0 ? 3000 : 0,
    ),
  );
  const [port, tlsPort] = await Promise.all(
    [createServer(handle), stalling].map(async (server) => {
      await once(server.listen({ port: 0, host: "127.0.0.1", signal }), "listening");
      return server.address().port;
    }),
  );
  const urlOf = (kind, name) =>
    `${kind === "tls" ? `https://127.0.0.1:${tlsPort}` : `http://127.0.0.1:${port}`}/${kind}/${name}`;
  return { seen, urlOf };
}

/** A client of the arena at `url`, from its own address. All that it keeps open ends with `signal`. */
export function clientAt(localAddress, url, urlOf, signal) {
  const dispatcher = new Agent({ localAddress });
  signal.addEventListener("abort", () => dispatcher.destroy());
  const send = (method, path, body, token) =>
    fetch(url + path, {
      method,
      dispatcher,
      body: JSON.stringify(body),
      headers: { "content-type": "application/json", origin: url, ...(token && { authorization: `Bearer ${token}` }) },
    });
  const call = async (method, path, body, token) => (await send(method, `/api/v1${path}`, body, token)).json();
  return {
    call,
    async submit(name, kind, fields = {}) {
      const { token, detail } = await call("POST", "/bots", { name, url: urlOf(kind, name), ...fields });
      if (!token) throw new Error(`${name} was refused: ${detail}`);
      return token;
    },
    start: (token, request) => call("POST", "/tournaments", request, token),
    unread(path, count) {
      for (let at = 0; at < count; at++) {
        const socket = connect({ port: new URL(url).port, host: "127.0.0.1", localAddress, signal });
        socket.on("error", () => {}).write(`GET ${path} HTTP/1.1\r\nHost: arena\r\n\r\n`);
      }
    },
    /** Returns the set of statuses that come back. */
    keepAsking(count, path, body) {
      const statuses = new Set();
      async function ask() {
        for (let asked = 0; asked < 1000; asked++) {
          const response = await send(body ? "POST" : "GET", path, body);
          statuses.add(response.status);
          await response.text();
        }
      }
      for (let at = 0; at < count; at++) ask().catch(() => {});
      return statuses;
    },
    async follow(onEvent) {
      const { body } = await send("GET", "/api/v1/events?types=move");
      async function read() {
        let text = "";
        for await (const piece of body.pipeThrough(new TextDecoderStream())) {
          const lines = (text + piece).split("\n");
          text = lines.pop();
          for (const line of lines) if (line.startsWith("data: ")) onEvent(JSON.parse(line.slice(6)));
        }
      }
      read().catch(() => {});
    },
  };
}
