import { once } from "node:events";
import { createServer } from "node:http";
import { createServer as createSocketServer } from "node:net";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { listenAtOwnPort } from "./ports.js";

export const firstLegal = (request) => request.legalMoves[0];
export const anyLegal = (request) => request.legalMoves[Math.floor(Math.random() * request.legalMoves.length)];

/** Answers practice requests properly, so that `play` is met in a real game. */
export const inGames = (play) => (request, response) =>
  request.practice ? firstLegal(request) : play(request, response);

async function listening(server, port) {
  const sockets = new Set();
  server.on("connection", (socket) => {
    sockets.add(socket);
    socket.on("error", () => {}).on("close", () => sockets.delete(socket));
  });
  await (port ? once(server.listen(port, "127.0.0.1"), "listening") : listenAtOwnPort(server));
  const stop = () => {
    server.close();
    for (const socket of sockets) socket.destroy();
  };
  onTestFinished(stop);
  return { url: `http://127.0.0.1:${server.address().port}`, port: server.address().port, stop, sockets };
}

/**
 * A real bot on loopback, for the length of the test. What `play(request, response)` returns is sent as JSON;
 * if that is undefined, the response is left to it.
 */
export async function startBot(play = anyLegal, { port = 0 } = {}) {
  const seen = { requests: [], headers: [], paths: [], bodies: [], connections: 0, open: 0, mostOpen: 0 };
  const server = createServer(async (incoming, response) => {
    seen.mostOpen = Math.max(seen.mostOpen, ++seen.open);
    response.on("close", () => seen.open--);
    const body = await text(incoming).catch(() => "null");
    const request = JSON.parse(body);
    if (!request) return;
    seen.requests.push(request);
    seen.bodies.push(body);
    seen.headers.push(incoming.headers);
    seen.paths.push(incoming.url);
    const reply = await play(request, response);
    if (reply !== undefined) response.end(JSON.stringify(reply));
  });
  server.on("connection", () => seen.connections++);
  return { ...(await listening(server, port)), seen };
}

/** A server that is handed each socket, for bots that do not speak HTTP as Node does. */
export const startRawBot = (onSocket) => listening(createSocketServer(onSocket), 0);

/** Calls `onRequest` with each request that arrives on a raw socket. */
export function readRequests(socket, onRequest) {
  let received = "";
  socket.setEncoding("utf8").on("data", (piece) => {
    received += piece;
    const [head, body] = received.split("\r\n\r\n");
    if (body?.length !== Number(/content-length: (\d+)/i.exec(head)?.[1])) return;
    received = "";
    onRequest(JSON.parse(body));
  });
}

export function rawReply(reply) {
  const body = JSON.stringify(reply);
  return `HTTP/1.1 200 OK\r\nContent-Length: ${body.length}\r\n\r\n${body}`;
}

/** A loopback URL at which nothing listens. */
export async function deadUrl() {
  const bot = await startBot();
  bot.stop();
  return bot.url;
}
