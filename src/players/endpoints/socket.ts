import { randomUUID } from "node:crypto";
import { SocketPlayer } from "../socket/socket-player.js";
import type { BaseEndpoint, EndpointKind } from "./kind.js";

const SCHEME = "socket:";

/** A bot that has no URL, and connects to the arena itself. */
export interface SocketEndpoint extends BaseEndpoint {
  kind: "socket";
}

export const newSocketAddress = (): string => SCHEME + randomUUID();

export const isSocketAddress = (address: string): boolean => address.startsWith(SCHEME);

const socketEndpoint = (address: string): SocketEndpoint => ({
  kind: "socket",
  address,
  runsIn: "this-process",
  open: ({ channels, signal }) => new SocketPlayer(channels.at(address), signal),
});

export const socketKind: EndpointKind<SocketEndpoint> = {
  namedBy: "code",
  parse: (address) => (isSocketAddress(address) ? socketEndpoint(address) : undefined),
};
