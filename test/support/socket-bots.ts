import { once } from "node:events";
import { json } from "node:stream/consumers";
import { expect, onTestFinished } from "vitest";
import { WebSocket } from "ws";
import { eventually } from "./arena.js";
import { firstLegal } from "./bots.js";

/**
 * A bot that dials in by itself, as the manual describes. `play(request, id, socket)` returns the reply, or undefined
 * to send none. A refusal rejects with its problem document.
 */
export async function dialIn({ url }, { bot, token }, play = firstLegal) {
  const headers = token ? { authorization: `Bearer ${token}` } : {};
  const socket = new WebSocket(`${url}/api/v1/bots/${encodeURIComponent(bot.name)}/socket`, { headers });
  onTestFinished(() => socket.terminate());
  const frames = [];
  const closed = new Promise((resolve) => socket.on("close", resolve));
  socket.on("message", async (data) => {
    const { id, request } = frames[frames.push(JSON.parse(data)) - 1];
    const reply = id === undefined ? undefined : await play(request, id, socket);
    if (reply !== undefined) socket.send(JSON.stringify({ id, reply }));
  });
  await new Promise((resolve, reject) => {
    socket.on("error", reject).on("open", resolve);
    once(socket, "unexpected-response").then(([, response]) => json(response).then(reject), reject);
  });
  return { socket, frames, closed };
}

export const untilStatus = ({ anyone }, name, status) =>
  eventually(async () => expect((await anyone.bot(name)).status).toBe(status));
