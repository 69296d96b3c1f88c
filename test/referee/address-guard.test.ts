import { once } from "node:events";
import { connect } from "node:net";
import { Worker } from "node:worker_threads";
import { expect, onTestFinished, test } from "vitest";
import { parseBotUrl } from "../../protocol/bot-url.js";
import { addressGuard, guardedConnector } from "../../src/players/http/address-guard.js";
import { ConnectionPool } from "../../src/players/http/connection-pool.js";
import { HttpPlayer } from "../../src/players/http/http-player.js";
import { steadyResolver } from "../../src/players/http/resolver.js";
import { practiceQuestion } from "../../src/referee/wake.js";
import { startBot } from "../support/bots.js";

const NOT_PUBLIC = `0.0.0.0 127.0.0.1 127.255.0.9 10.1.2.3 172.16.0.1 172.31.255.255 192.168.1.1 169.254.1.1 100.64.0.1
  192.0.0.1 192.0.2.1 198.18.0.1 224.0.0.1 240.0.0.1 255.255.255.255 :: ::1 ::7f00:1 ::ffff:127.0.0.1 ::ffff:a00:1
  64:ff9b::7f00:1 2002:7f00:1:: 2001::1 2001:db8::1 fc00::1 fd12::1 fe80::1 fe80::1%eth0 fec0::1 ff02::1 localhost`.split(
  /\s+/,
);

test.each(NOT_PUBLIC)("%s is refused", (address) => {
  expect(addressGuard([])(address)).toBe(false);
});

test.each(["1.2.3.4", "172.32.0.1", "100.128.0.1", "::ffff:1.2.3.4", "2a00::1"])("%s is public", (address) => {
  expect(addressGuard([])(address)).toBe(true);
});

test("a NAT64 address is as public as the IPv4 address in it", () => {
  const allows = addressGuard([]);
  expect(["64:ff9b::1.2.3.4", "64:ff9b::102:304"].map(allows)).toEqual([true, true]);
  const inside = NOT_PUBLIC.filter((address) => /^[\d.]+$/.test(address)).map((address) => `64:ff9b::${address}`);
  expect([...inside, "64:ff9b:1::102:304", "64:ff9b::1:102:304"].filter(allows)).toEqual([]);
});

test("allowed ranges add to the public addresses", () => {
  const allows = addressGuard(["192.168.0.0/16", "fd00::/8", "10.0.0.7"]);
  expect(["192.168.4.4", "::ffff:192.168.4.4", "fd12::1", "10.0.0.7", "1.2.3.4"].filter(allows)).toHaveLength(5);
  expect(["10.0.0.8", "127.0.0.1", "::1"].filter(allows)).toEqual([]);
  for (const range of ["192.168/16", "10.0.0.0/33", "lan"])
    expect(() => addressGuard([range])).toThrow("not an address range");
});

function guarded(allowed, resolve) {
  const pool = new ConnectionPool(guardedConnector(addressGuard(allowed), resolve));
  onTestFinished(() => pool.close());
  return (url) =>
    new HttpPlayer(pool, parseBotUrl(url)).move(practiceQuestion("7x6", { moveMs: 1000, bankMs: 0 }, 5000));
}

test.each(["127.0.0.1", "localhost", "2130706433", "0x7f.1", "0177.0.0.1", "127.1", "[::ffff:127.0.0.1]"])(
  "no socket is opened to loopback spelt %s",
  async (host) => {
    const bot = await startBot();
    expect(parseBotUrl(`http://${host}`)).toBeDefined();
    expect(await guarded([])(`http://${host}:${bot.port}`)).toMatchObject({ evidence: { code: "address-refused" } });
    expect(bot.seen.connections).toBe(0);
  },
);

test("a name is judged again at each connection", async () => {
  const bot = await startBot((request, response) => response.setHeader("connection", "close") && request.legalMoves[0]);
  let address = "127.0.0.1";
  const ask = guarded(
    ["127.0.0.1/32"],
    steadyResolver(async () => [{ address, family: 4 }]),
  );
  expect(await ask(`http://bot.test:${bot.port}`)).toMatchObject({ choice: 0 });
  address = "127.0.0.2";
  expect(await ask(`http://bot.test:${bot.port}`)).toMatchObject({ evidence: { code: "address-refused" } });
});

test("a resolver that hangs or fails in passing costs a known bot nothing, but a name that is gone is gone", async () => {
  const bot = await startBot((request, response) => response.setHeader("connection", "close") && request.legalMoves[0]);
  const failing = (code) => () => Promise.reject(Object.assign(new Error(code), { code }));
  const answers = [
    async () => [{ address: "127.0.0.1", family: 4 }],
    failing("EAI_AGAIN"),
    failing("ENOTFOUND"),
    () => new Promise(() => {}),
  ];
  const ask = guarded(
    ["127.0.0.1/32"],
    steadyResolver(() => answers.shift()()),
  );
  const verdicts = [];
  while (answers.length > 0) verdicts.push(await ask(`http://bot.test:${bot.port}`));
  expect(verdicts.map(({ choice, evidence }) => evidence?.code ?? choice)).toEqual([0, 0, "unknown-host", 0]);
});

test("a certificate for the wrong name fails each time that it is met", async () => {
  const error = Object.assign(new Error("wrong name"), { code: "ERR_TLS_CERT_ALTNAME_INVALID" });
  const pool = new ConnectionPool((_, callback) => setImmediate(callback, error, null));
  onTestFinished(() => pool.close());
  const ask = () =>
    new HttpPlayer(pool, parseBotUrl("https://bot.test")).move(
      practiceQuestion("7x6", { moveMs: 1000, bankMs: 0 }, 5000),
    );
  expect([await ask(), await ask(), await ask()].map(({ evidence }) => evidence.code)).toEqual(["tls", "tls", "tls"]);
});

test("a host whose first address loses a packet is still reached there", async () => {
  // While this bot's thread is blocked, two connections fill its backlog, and the next one's first packet is dropped.
  const bot = new Worker(
    `const server = require("node:http").createServer((_, response) => response.end('{"column":3}'));
     server.listen({ port: 0, host: "127.0.0.1", backlog: 1 }, () => {
       require("node:worker_threads").parentPort.postMessage(server.address().port);
       Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 700);
     });`,
    { eval: true },
  );
  const [port] = await once(bot, "message");
  const fillers = [0, 1].map(() => connect(port, "127.0.0.1").on("error", () => {}));
  await Promise.all(fillers.map((socket) => once(socket, "connect")));
  const resolve = async () => ["127.0.0.1", "127.0.0.2"].map((address) => ({ address, family: 4 }));
  const pool = new ConnectionPool(guardedConnector(() => true, resolve));
  onTestFinished(() => Promise.all([pool.close(), bot.terminate()]));
  const question = practiceQuestion("7x6", { moveMs: 1000, bankMs: 0 }, 5000);
  expect(await new HttpPlayer(pool, parseBotUrl(`http://bot.test:${port}`)).move(question)).toMatchObject({
    choice: 3,
  });
});
