import { once } from "node:events";
import { createServer } from "node:http";
import { connect } from "node:net";
import { Readable } from "node:stream";
import { expect, onTestFinished, test, vi } from "vitest";
import { sendPieces, sendStream } from "../../src/server/send-stream.js";

test("a source that gives up ends the response at once, though its reader takes nothing", async () => {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const reader = connect(server.address().port, "127.0.0.1").on("error", () => {});
  onTestFinished(() => void server.close().closeAllConnections());
  onTestFinished(() => void reader.destroy());
  reader.write("GET / HTTP/1.1\r\nHost: arena\r\n\r\n");
  const [incoming, outgoing] = await once(server, "request");
  const source = new Readable({ read: () => {} });
  sendStream({ env: { incoming, outgoing } }, () => source, {});
  source.push(Buffer.alloc(2 ** 26));
  await expect.poll(() => outgoing.writableLength).toBeGreaterThan(2 ** 20);
  source.destroy();
  await vi.waitFor(() => expect(outgoing.destroyed).toBe(true), { timeout: 5000 });
});

test("a source that fails breaks the download, and its error is passed on", async () => {
  const failure = new Error("The disk has failed.");
  const onFailure = vi.fn();
  async function* pieces() {
    yield new TextEncoder().encode("the first games");
    throw failure;
  }
  const server = createServer((incoming, outgoing) =>
    sendPieces({ env: { incoming, outgoing } }, pieces(), {}, onFailure),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  await expect(fetch(`http://127.0.0.1:${server.address().port}`).then((reply) => reply.text())).rejects.toThrow();
  expect(onFailure).toHaveBeenCalledExactlyOnceWith(failure);
});

test("a piece is freed once it is sent, and not while a slow reader still needs it", async () => {
  const size = 2 ** 22;
  const given = [];
  async function* pieces() {
    for (let count = 0; count < 16; count++) {
      given.push(new Uint8Array(size).fill(count));
      yield given[count];
    }
  }
  const responses = [];
  const server = createServer((incoming, outgoing) => {
    responses.push(outgoing);
    sendPieces({ env: { incoming, outgoing } }, pieces(), {});
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  const reply = await fetch(`http://127.0.0.1:${server.address().port}`);
  await expect.poll(() => responses[0].writableLength).toBeGreaterThanOrEqual(size);
  const received = Buffer.from(await reply.arrayBuffer());
  expect(received.equals(Buffer.concat(given.map((_, count) => Buffer.alloc(size, count))))).toBe(true);
  expect(given.map((piece) => piece.length)).toEqual(Array(16).fill(0));
});

test.each([1, 2])(
  "a reader that leaves %i downloads unread on one socket ends them and frees their pieces",
  async (count) => {
    const given = [];
    let running = 0;
    async function* pieces() {
      running++;
      try {
        for (;;) yield given[given.push(new Uint8Array(2 ** 24)) - 1];
      } finally {
        running--;
      }
    }
    const server = createServer((incoming, outgoing) => sendPieces({ env: { incoming, outgoing } }, pieces(), {}));
    await once(server.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => void server.close().closeAllConnections());
    const reader = connect(server.address().port, "127.0.0.1").on("error", () => {});
    reader.write("GET / HTTP/1.1\r\nHost: arena\r\n\r\n".repeat(count));
    await expect.poll(() => given.length).toBeGreaterThanOrEqual(2 * count);
    reader.destroy();
    await expect.poll(() => running).toBe(0);
    expect(given.map((piece) => piece.length)).toEqual(given.map(() => 0));
  },
);
