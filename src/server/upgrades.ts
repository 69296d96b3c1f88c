import { IncomingMessage, type RequestListener, type Server, ServerResponse } from "node:http";
import type { Socket } from "node:net";
import type { HttpBindings } from "@hono/node-server";
import { type WebSocket, WebSocketServer } from "ws";
import { MAX_FRAME_BYTES } from "../../protocol/frames.js";

const asksToUpgrade = new WeakSet<IncomingMessage>();

/**
 * Once a server takes upgrades, Node reads no body from any request that offers one. Java's client offers HTTP/2 with
 * every request, so this class lets only a WebSocket count.
 */
export class ArenaRequest extends IncomingMessage {
  get upgrade(): boolean {
    const isWebSocket = (): boolean => this.method === "GET" && this.headers.upgrade?.toLowerCase() === "websocket";
    return asksToUpgrade.has(this) && (this.method === "CONNECT" || isWebSocket());
  }

  set upgrade(asks: boolean) {
    if (asks) asksToUpgrade.add(this);
    else asksToUpgrade.delete(this);
  }
}

/** Passes each request for a WebSocket to the usual listener, so that it meets the same checks and refusals. */
export function routeUpgrades(server: Server, onRequest: RequestListener): void {
  server.on("upgrade", (request, socket: Socket, head) => {
    socket.on("error", () => socket.destroy()).unshift(head);
    const response = new ServerResponse(request).on("finish", () => socket.destroySoon());
    response.shouldKeepAlive = false;
    try {
      response.assignSocket(socket);
    } catch {
      // The request was pipelined behind one that is still being answered.
      socket.destroy();
      return;
    }
    onRequest(request, response);
  });
}

const handshakes = new WebSocketServer({ noServer: true, clientTracking: false, maxPayload: MAX_FRAME_BYTES });

export const isUpgrade = ({ incoming }: HttpBindings): boolean => (incoming as ArenaRequest).upgrade;

/** Answers a request that `routeUpgrades` passed on by opening its WebSocket. */
export function openWebSocket({ incoming, outgoing }: HttpBindings, onOpen: (socket: WebSocket) => void): void {
  outgoing.detachSocket(incoming.socket);
  // This frees the request's place among the requests at once. Sockets have a limit of their own.
  outgoing.emit("close");
  handshakes.handleUpgrade(incoming, incoming.socket, Buffer.alloc(0), onOpen);
}
