import fc from "fast-check";
import { Webhook } from "standardwebhooks";
import { expect, test } from "vitest";
import { endRequestSchema, moveRequestSchema, replySchema } from "../../protocol/bot.js";
import { SECRET } from "../../protocol/bot-url.js";
import { movesText, Position, playGame } from "../../src/index.js";
import { native } from "../../src/players/dialects/native.js";
import { Fault } from "../../src/referee/faults.js";
import { readReply } from "../../src/referee/reply.js";
import { anyLegal, firstLegal, inGames, startBot } from "../support/bots.js";
import { anyRules, randomPosition } from "../support/games.js";
import { tournament } from "../support/tournament.js";

const questionOn = (position) => ({
  gameId: "g",
  practice: false,
  position,
  moveMs: 1000,
  bankMs: 2000,
  lastMs: null,
  drawOffered: true,
  limitMs: 3000,
});

test("every request of any game is compact, fits the schema and shows the position", () => {
  fc.assert(
    fc.property(anyRules, fc.nat(), (rules, seed) => {
      const position = new Position(rules);
      const question = questionOn(position);
      for (const index of randomPosition(rules, seed, 12).moves) {
        const text = String(native.encode(question));
        const request = moveRequestSchema.parse(JSON.parse(text));
        expect(JSON.stringify(request)).toBe(text);
        expect(request.board.flat()).toEqual([...position.cells]);
        expect(request.board[0]).toHaveLength(position.rules.width);
        expect(Position.after(rules, request.moves).moves).toEqual(position.moves);
        expect(request.legalMoves.map((move) => readReply(move, question, 0).choice)).toEqual(position.legalCells());
        position.play(index);
      }
    }),
    { numRuns: 60 },
  );
});

test("the referee takes the replies that the schema takes", () => {
  const value = fc.constantFrom(null, true, false, 0, 2, 2.5, "2", "", [], {});
  const fields = Object.fromEntries(
    ["column", "row", "resign", "acceptDraw", "offerDraw", "notifyEnd", "comment", "other"].map((key) => [key, value]),
  );
  const question = questionOn(new Position("4x4,four-sides"));
  fc.assert(
    fc.property(
      fc.oneof(value, fc.record(fields, { requiredKeys: [] }), fc.record({ column: value, row: value, resign: value })),
      (reply) => {
        const verdict = readReply(reply, question, 0);
        const wellFormed = !(verdict instanceof Fault) || verdict.code === "cell-closed";
        expect(wellFormed).toBe(replySchema.safeParse(reply).success);
      },
    ),
    { numRuns: 2000 },
  );
});

test.each([
  [{ resign: true, acceptDraw: true, column: 3 }, true, "resign"],
  [{ acceptDraw: true, column: 3 }, true, "acceptDraw"],
  [{ acceptDraw: true, column: 3 }, false, 3],
  [{ resign: false, acceptDraw: null, column: 3, row: "unread", slice: 9 }, true, 3],
])("%j with drawOffered %s is %s", (reply, drawOffered, choice) => {
  expect(readReply(reply, { ...questionOn(new Position()), drawOffered }, 0).choice).toBe(choice);
});

test("a request goes to the URL as given, with Basic auth, a length and a valid signature", async () => {
  const secret = `whsec_${btoa("a secret of the tests")}`;
  const bot = await startBot();
  const url = `http://user:p%40ss@127.0.0.1:${bot.port}/bot/move?key=a%20b&x=1`;
  const { record } = await playGame({ red: { url, secret }, yellow: anyLegal });
  expect(JSON.stringify(record)).not.toContain("127.0.0.1");
  expect(new Set(bot.seen.paths)).toEqual(new Set(["/bot/move?key=a%20b&x=1"]));
  expect(bot.seen.connections).toBe(1);
  bot.seen.headers.forEach((headers, at) => {
    const body = bot.seen.bodies[at];
    expect(headers).toMatchObject({
      authorization: `Basic ${btoa("user:p@ss")}`,
      "content-type": "application/json",
      "content-length": String(body.length),
    });
    expect(new Webhook(secret).verify(body, headers)).toMatchObject({ type: "move" });
  });
});

test("a signed request that is sent again keeps its id, and no other has it", async () => {
  let hasHungUp = false;
  const bot = await startBot(
    inGames((request, response) => {
      if (hasHungUp) return anyLegal(request);
      hasHungUp = true;
      response.socket.destroy();
    }),
  );
  await playGame({ red: { url: bot.url, secret: `whsec_${btoa("a secret of the tests")}` }, yellow: anyLegal });
  const ids = bot.seen.headers.map((headers) => headers["webhook-id"]);
  expect(ids[2]).toBe(ids[1]);
  expect(new Set(ids).size).toBe(ids.length - 1);
});

test("a secret is accepted exactly if it can sign", () => {
  const canSign = (secret) => {
    try {
      return Boolean(new Webhook(secret));
    } catch {
      return false;
    }
  };
  const typed = fc.stringMatching(/^whsec_([A-Za-z0-9+/]{4}){0,3}[A-Za-z0-9+/]{2}([A-Za-z0-9+/]=|==)$/);
  fc.assert(
    fc.property(typed, (secret) => SECRET.test(secret) === canSign(secret)),
    { numRuns: 500 },
  );
});

const scripted = (...replies) => {
  const offers = [];
  const play = inGames((request) => offers.push(request.drawOffered) && replies[offers.length - 1]);
  return { play, offers };
};

test("an offer stands through the opponent's next turn, and no longer", async () => {
  const red = scripted({ column: 3, offerDraw: true }, { column: 3 }, { column: 4, offerDraw: true });
  const yellow = scripted({ column: 0 }, { acceptDraw: true, column: 0 }, { acceptDraw: true });
  const { record } = await playGame({ red, yellow });
  expect(yellow.offers).toEqual([true, false, true]);
  expect(red.offers).toEqual([false, false, false]);
  expect(record).toMatchObject({ result: "1/2-1/2", termination: "agreement" });
  expect(movesText(record)).toBe("1. 0(=) -3 2. 0 -3 3. +1(=) =");
});

test("under double an offer can be taken with the second stone", async () => {
  const yellow = scripted({ column: 0 }, { acceptDraw: true });
  const { record } = await playGame({ red: scripted({ column: 3, offerDraw: true }), yellow, rules: "double" });
  expect([record.termination, yellow.offers]).toEqual(["agreement", [true, true]]);
});

test("a comment is cut at 256 characters and survives the store as text", async () => {
  const comment = `} 1-0\n[Red "forged"]\u0000${"🙂".repeat(300)}`;
  const talker = (request) => ({ ...firstLegal(request), comment });
  const { records } = await tournament([talker, anyLegal]);
  expect(records).toHaveLength(2);
  const comments = new Set(records.flatMap((game) => game.moves.flatMap((move) => move.comment ?? [])));
  expect(comments).toEqual(new Set([[...comment].slice(0, 256).join("")]));
});

test("only a bot that asks is told how each game ended", async () => {
  const asking = await startBot((request) =>
    request.type === "end" ? "ignored" : { ...anyLegal(request), notifyEnd: true },
  );
  const silent = await startBot();
  const { records } = await tournament([asking.url, silent.url], { games: 4 });
  const notices = asking.seen.requests
    .filter(({ type }) => type === "end")
    .map((notice) => endRequestSchema.parse(notice));
  expect(notices.map(({ gameId, result, moves }) => [gameId, result, moves.length])).toEqual(
    records.map(({ id, result, moves }) => [id, result, moves.length]),
  );
  expect(silent.seen.requests.every(({ type }) => type === "move")).toBe(true);
});
