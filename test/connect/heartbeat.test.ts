import { once } from "node:events";
import { expect, onTestFinished, test, vi } from "vitest";
import { WebSocket, WebSocketServer } from "ws";
import { HEARTBEAT_MS } from "../../protocol/frames.js";
import { stayConnected } from "../../src/cli/connect/dial.js";
import { Channels } from "../../src/players/socket/channel.js";
import { Link } from "../../src/players/socket/link.js";
import { Away, SocketPlayer } from "../../src/players/socket/socket-player.js";
import { practiceQuestion } from "../../src/referee/wake.js";

async function startServer(options = {}) {
  const server = new WebSocketServer({ port: 0, host: "127.0.0.1", ...options });
  await once(server, "listening");
  onTestFinished(() => {
    vi.useRealTimers();
    for (const socket of server.clients) socket.terminate();
    server.close();
  });
  return { server, url: `http://127.0.0.1:${server.address().port}` };
}

/** A link to a bot whose socket is open, and which answers pings only if `autoPong` is set. */
async function linkTo(autoPong) {
  const { server, url } = await startServer();
  const bot = new WebSocket(url, { autoPong });
  const [[socket]] = await Promise.all([once(server, "connection"), once(bot, "open")]);
  const channel = new Channels().at("socket:mine");
  const link = new Link(socket);
  channel.attach(link);
  return { bot, link, channel };
}

test("the arena keeps a socket that answers its pings, and closes a silent one unless it is thinking", async () => {
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
  const [alive, silent, thinking] = [await linkTo(true), await linkTo(false), await linkTo(false)];
  thinking.link.isThinking = () => true;
  const closed = once(silent.bot, "close");
  for (let beat = 0; beat < 5; beat++) {
    vi.advanceTimersByTime(HEARTBEAT_MS);
    await once(alive.link, "heard");
  }
  expect((await closed)[0]).toBe(1001);
  expect([alive, silent, thinking].map(({ channel }) => Boolean(channel.link))).toEqual([true, false, true]);
});

test("no game starts on a socket that has died unnoticed", async () => {
  const { link, channel, bot } = await linkTo(false);
  const frames = [];
  bot.on("message", (frame) => frames.push(frame));
  link.heardAt -= 2000;
  const question = { ...practiceQuestion("7x6", { moveMs: 100, bankMs: 0 }, 100), practice: false };
  await expect(new SocketPlayer(channel, new AbortController().signal).move(question)).rejects.toBeInstanceOf(Away);
  expect(frames).toEqual([]);
});

test("connect gives up a socket on which the arena has gone silent, and opens another", async () => {
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
  const { url } = await startServer({ autoPong: false });
  const stop = new AbortController();
  const opened = [];
  const onOpen = (socket) => {
    if (opened.push(socket) === 2) stop.abort();
    setImmediate(() => vi.advanceTimersByTime(2 * HEARTBEAT_MS));
  };
  await stayConnected({ server: url, name: "mine", token: "t", signal: stop.signal, onOpen, onDrop: () => {} });
  expect(opened).toHaveLength(2);
});
