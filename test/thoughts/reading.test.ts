import fc from "fast-check";
import { expect, test } from "vitest";
import { MAX_GAME_LOG_BYTES, MAX_REPLY_LOG_BYTES } from "../../protocol/limits.js";
import { retryAfterMs } from "../../src/players/http/retry-after.js";
import { Notebook } from "../../src/referee/notebook.js";
import { readThought } from "../../src/referee/thought.js";
import "../support/seed.js";

const named = (count) => Object.fromEntries(Array.from({ length: count }, (_, at) => [`n${at}`, at]));

test.each([[{ value: -1, depth: 9 }], [named(16)], [JSON.parse('{"__proto__":1,"constructor":2,"<b>\\u0000":3}')]])(
  "the info %j is kept",
  (info) => {
    expect(JSON.stringify(readThought({ info }).info)).toBe(JSON.stringify(info));
  },
);

test.each([
  [[1]],
  ["deep"],
  [7],
  [named(17)],
  [{ depth: "9" }],
  [{ depth: 9, line: [3, 3] }],
  [{ value: 35 }],
  [{ nodes: 1e308 }],
  [{ ["n".repeat(65)]: 1 }],
])("the info %j is ignored, and the log beside it kept", (info) => {
  expect(readThought({ info, log: "why" })).toEqual({ log: "why", ignored: expect.stringContaining("info") });
});

test("null is an absent number, and a log that is not text is ignored", () => {
  expect(readThought({ info: { depth: 2, value: null }, log: ["why"] })).toEqual({
    info: { depth: 2 },
    ignored: expect.stringContaining("log"),
  });
});

test("a long log is cut between characters, says so, and is not cut again", () => {
  const pieces = fc.string({ unit: fc.constantFrom("a", "é", "€", "😀", "\ud800"), minLength: 1, maxLength: 5 });
  fc.assert(
    fc.property(pieces, (piece) => {
      const { log } = readThought({ log: piece.repeat(40_000) });
      expect(Buffer.byteLength(log)).toBeLessThanOrEqual(MAX_REPLY_LOG_BYTES);
      const [kept, notice] = log.split("\n");
      expect(piece.repeat(40_000).toWellFormed().startsWith(kept)).toBe(true);
      expect(notice).toContain("Cut here");
      expect(readThought({ log }).log).toBe(log);
    }),
    { numRuns: 30 },
  );
  expect(readThought({ log: "a".repeat(MAX_REPLY_LOG_BYTES) }).log).toMatch(/^a+$/);
});

test("a long game keeps a bounded log of each bot, however it is escaped", () => {
  const notebook = new Notebook();
  for (let stone = 0; stone < 400; stone++)
    notebook.add(1 + (stone % 2), stone, { log: stone % 2 ? "short" : "\0".repeat(MAX_REPLY_LOG_BYTES) }, true);
  const [red, yellow] = notebook.logs;
  expect(JSON.stringify(red.entries).length).toBeLessThanOrEqual(MAX_GAME_LOG_BYTES);
  expect(red.entries.at(-1)[1]).toContain("limit of 1 MiB for a game");
  expect(yellow.entries).toHaveLength(200);
});

test.each([
  [429, { "retry-after": "2" }, 2000],
  [503, { "retry-after": "0.5" }, 500],
  [429, { "retry-after": "0" }, 100],
  [429, { "retry-after": "Mon, 01 Jan 2001 00:00:03 GMT", date: "Mon, 01 Jan 2001 00:00:00 GMT" }, 3000],
  [429, { "retry-after": "-1" }, undefined],
  [429, { "retry-after": "soon" }, undefined],
  [429, {}, undefined],
  [500, { "retry-after": "2" }, undefined],
])("status %i with %j asks for a wait of %s ms", (status, headers, waitMs) => {
  expect(retryAfterMs({ status, headers })).toBe(waitMs);
});
