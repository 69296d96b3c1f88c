import { describe, expect, test } from "vitest";
import { checkBot } from "../../src/check/check-bot.js";
import { COLUMNS, chooser, firstLegal, replying, serve, tactician } from "./bots.js";

const SEEDS = (process.env.CHECK_SEEDS ?? "1").split(",");

const sending = (write) => () => (request, response) => response.end(write(firstLegal(request)));
const playing = (choose) => (any) => replying((request) => choose(request, any));
const failingIf = (holds) => playing((request) => (holds(request) ? request.missing.field : firstLegal(request)));

const withLength = (change) => () => (request, response) => {
  const body = JSON.stringify(firstLegal(request));
  response.socket.write(`HTTP/1.1 200 OK\r\n${change(body.length)}\r\n${body}`);
};

/** Counts each column's stones itself, from its own moves and the opponent's last. */
function tracking(keyOf) {
  const games = new Map();
  return replying((request) => {
    const { moves } = request;
    if (moves.length < 2 || !games.has(keyOf(request))) games.set(keyOf(request), Array(7).fill(0));
    const heights = games.get(keyOf(request));
    if (moves.length > 0) heights[moves.at(-1).column]++;
    const column = [3, 2, 4, 1, 5, 0, 6].find((one) => heights[one] < 6);
    heights[column]++;
    return { column };
  });
}

const kaggleAgent = playing(({ state }) => ({ action: state.observation.board.indexOf(0) }));

/** What is wrong, the finding that it must get, the bot's handler given a seeded chooser, and options. */
const FORFEITING = [
  ["1-based columns", "one-based", playing(({ legalMoves }) => ({ column: legalMoves[0].column + 1 }))],
  ["1-based random legal columns", "one-based", playing((r, any) => ({ column: any(r.legalMoves).column + 1 }))],
  ["a random column from 1 to 7", "one-based", playing((_, any) => ({ column: any(COLUMNS) + 1 }))],
  [
    "1-based columns on a board too wide to fill",
    "one-based",
    playing(({ legalMoves }, any) => ({ column: any(legalMoves).column + 1 })),
    { rules: "unbounded" },
  ],
  [
    "1-based slices",
    "one-based",
    playing(({ legalMoves }, any) => ((move) => ({ ...move, slice: move.slice + 1 }))(any(legalMoves))),
    { rules: "3d" },
  ],
  ["centre notation", "centre-based", playing((r, any) => ({ column: any(r.legalMoves).column - 3 }))],
  ["an upside-down board", "upside-down", playing(({ board }) => ({ column: board[0].indexOf(0) }))],
  [
    "an upside-down board and a random choice",
    "upside-down",
    playing(({ board }, any) => ({ column: any(COLUMNS.filter((column) => board[0][column] === 0)) })),
  ],
  [
    "an upside-down board and the middle as a last resort",
    "upside-down",
    playing(({ board }) => ({ column: COLUMNS.find((column) => board[0][column] === 0) ?? 3 })),
  ],
  [
    "a transposed board that throws",
    "transposed",
    playing(({ board }, any) => ({ column: any(COLUMNS.filter((column) => board[column][5] === 0)) })),
  ],
  [
    "a transposed board that does not throw",
    "transposed",
    playing(({ board }) => ({ column: board.findIndex((column) => column[5] === 0) })),
  ],
  ["always the middle", "column-full", playing(() => ({ column: 3 }))],
  ["any column, full or not", "column-full", playing((_, any) => ({ column: any(COLUMNS) }))],
  ["a string as column", "string-column", sending(({ column }) => `{"column":"${column}"}`)],
  ["a bare number", "bare-number", sending(({ column }) => `${column}`)],
  ["another key", "wrong-key", sending(({ column }) => `{"move":${column}}`)],
  ["a move inside column", "nested-move", sending((move) => JSON.stringify({ column: move }))],
  ["JSON encoded twice", "encoded-twice", sending((move) => JSON.stringify(JSON.stringify(move)))],
  ["Python's str()", "single-quotes", sending(({ column }) => `{'column': ${column}}`)],
  ["a web page", "not-json", sending(() => "<!doctype html><h1>My bot</h1>")],
  ["a wrong path", "not-found", () => (_, response) => response.writeHead(404).end()],
  [
    "a GET-only route that answers 405",
    "not-post",
    () => (_, response, incoming) => response.writeHead(incoming.method === "GET" ? 200 : 405).end(),
  ],
  [
    "a GET-only route that answers 404",
    "not-post",
    () => (_, response, incoming) => response.writeHead(incoming.method === "GET" ? 200 : 404).end(),
  ],
  ["a redirect", "redirect", () => (_, response) => response.writeHead(308, { location: "/move/" }).end()],
  ["too large a Content-Length", "content-length", withLength((length) => `Content-Length: ${length + 5}\r\n`)],
  ["too small a Content-Length", "content-length", withLength((length) => `Content-Length: ${length - 5}\r\n`)],
  ["no Content-Length", "content-length", withLength(() => "")],
  ["a Kaggle agent under a plain URL", "kaggle-agent", kaggleAgent],
  ["a plain bot under a Kaggle URL", "not-kaggle", playing(firstLegal), { scheme: "kaggle+" }],
  ["a board kept for each game", "keeps-state", () => tracking(({ gameId }) => gameId)],
  ["one global board", "keeps-state", () => tracking(() => "")],
  [
    "a board that is never reset",
    "keeps-state",
    () => {
      let stones = 0;
      return replying((request) => (stones++ < 10 ? firstLegal(request) : { column: -1 }));
    },
  ],
  [
    "a refusal to be asked twice",
    "keeps-state",
    () => {
      const seen = new Set();
      return failingIf(({ gameId, moves }) => seen.size === seen.add(gameId + moves.length).size)();
    },
  ],
  ["a strict JSON reader", "unknown-fields", failingIf((request) => Object.keys(request).length > 12)],
  [
    "no move when a draw is offered",
    "draw-offer",
    playing((r) => (r.drawOffered ? { acceptDraw: false } : firstLegal(r))),
  ],
  ["a look at the last move on the empty board", "empty-board", failingIf(({ moves }) => moves.length === 0)],
  ["a search past the full board", "last-cell", failingIf(({ moves }) => moves.length === 41)],
  ["Red only", "one-colour", failingIf(({ you }) => you === 2)],
  ["a crash now and then", "bad-status", (any) => failingIf(() => any(COLUMNS) === 0)()],
  ["no slice in 3D", "ignores-rules", playing((r) => ({ column: firstLegal(r).column })), { rules: "3d" }],
  [
    "7x6 written into the code",
    "ignores-rules",
    playing(({ board }) => ({ column: COLUMNS.find((column) => board[5][column] === 0) })),
    { rules: "9x7" },
  ],
];

/** These play legally, so they pass with a warning. */
const MISGUIDED = [
  ["always playing for Red", "ignores-you", tactician({ colours: () => [1, 2] })],
  ["always playing for Yellow, without blocks", "ignores-you", tactician({ colours: () => [2] })],
  ["blocking first", "blocks-before-winning", tactician({ colours: ({ you }) => [3 - you, you] })],
  [
    "dropping stones from the wrong end",
    "upside-down",
    tactician({ rowOf: (board, { column }) => board.findLastIndex((row) => row[column] === 0) }),
  ],
  ["reversing the rows", "upside-down", tactician({ cellOf: (board, row, column) => board[5 - row]?.[column] })],
  ["swapping the indices", "transposed", tactician({ cellOf: (board, row, column) => board[column]?.[row] })],
];

const codesOf = ({ findings }) => findings.map(({ code }) => code);

describe.each(SEEDS)("with seed %s", (seed) => {
  test.for(FORFEITING)("%s fails as %s", async ([, code, handlerOf, { scheme = "", ...options } = {}]) => {
    const { url } = await serve(handlerOf(chooser(seed)));
    const clock = code === "content-length" ? { moveMs: 500, bankMs: 0 } : {};
    const report = await checkBot({ bot: scheme + url, seed, wakeMs: 0, ...clock, ...options });
    expect([codesOf(report), report.passed]).toEqual([[code], false]);
    expect(report.findings[0].example.request.url).toBe(`${url}/`);
  });

  test.for(MISGUIDED)("%s passes with the warning %s", async ([, code, choose]) => {
    const report = await checkBot({ bot: (await serve(replying(choose))).url, seed });
    expect([codesOf(report), report.passed]).toEqual([[code], true]);
  });

  test.for([
    ["a sound tactician", replying(tactician())],
    ["a bot that wins but never blocks", replying(tactician({ colours: ({ you }) => [you] }))],
    ["the first legal move", replying(firstLegal)],
    ["a bot that never plays column 0 unless it must", replying(({ legalMoves }) => legalMoves.at(-1))],
    ["a bot that accepts every draw", replying((request) => ({ acceptDraw: true, ...firstLegal(request) }))],
    ["a bot that resigns", replying(() => ({ resign: true }))],
    ["a Kaggle agent", kaggleAgent(), "kaggle+"],
  ])("%s has no finding", async ([, handler, scheme = ""]) => {
    const report = await checkBot({ bot: scheme + (await serve(handler)).url, seed });
    expect([report.findings, report.passed]).toEqual([[], true]);
  });
});

test("a bot that is not running is told to start", async () => {
  const { url, stop } = await serve(replying(firstLegal));
  stop();
  expect(codesOf(await checkBot({ bot: url, wakeMs: 0 }))).toEqual(["refused"]);
});

test("a server that dies is shown the request that killed it", async () => {
  const { url, stop } = await serve(replying((request) => (request.drawOffered ? stop() : firstLegal(request))));
  const { findings } = await checkBot({ bot: url, seed: 1 });
  expect(findings).toMatchObject([{ code: "stopped" }]);
  expect(JSON.parse(findings[0].example.request.body).drawOffered).toBe(true);
});
