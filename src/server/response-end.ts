import type { HttpBindings } from "@hono/node-server";

/**
 * Settles once a response is over. The socket is watched too, since a queued response never closes if its socket dies.
 */
export function responseEnd({ incoming: { socket }, outgoing }: HttpBindings): Promise<void> {
  return new Promise((resolve) => {
    if (outgoing.closed || socket.destroyed) return resolve();
    const end = (): void => {
      socket.off("close", end);
      resolve();
    };
    // Several limits watch one response, and any number of requests can be pipelined on one socket.
    outgoing.setMaxListeners(0).once("close", end);
    socket.setMaxListeners(0).once("close", end);
  });
}
