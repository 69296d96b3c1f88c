import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { jsonSchemaFiles } from "../../protocol/json-schemas.js";
import { anyLegal, startBot } from "../support/bots.js";
import { closed, faultsOf, newAjv } from "../support/json-schema.js";
import { tournament } from "../support/tournament.js";

const folder = new URL("../../protocol/schemas/", import.meta.url);
const read = (name) => readFileSync(new URL(name, folder), "utf8");

/** Judged by the published file, which is what a bot's author sees, and not by the zod source. */
const accepts = (name, value) => newAjv().validate(JSON.parse(read(`${name}.json`)), value);

const MOVE_REQUEST = JSON.parse(`{"type":"move","protocol":1,"gameId":"…","practice":false,
 "rules":{"name":"7x6","width":7,"height":6,"depth":1,"connect":4,"goal":"connect",
          "entry":"top","stonesPerTurn":1,"unbounded":false},
 "you":2,
 "board":[[0,0,0,1,0,0,0],[0,0,0,0,0,0,0],[0,0,0,0,0,0,0],[0,0,0,0,0,0,0],[0,0,0,0,0,0,0],[0,0,0,0,0,0,0]],
 "moves":[{"column":3,"row":0}],
 "legalMoves":[{"column":0,"row":0},{"column":1,"row":0},{"column":2,"row":0},{"column":3,"row":1},
               {"column":4,"row":0},{"column":5,"row":0},{"column":6,"row":0}],
 "stonesLeft":1,"drawOffered":false,
 "time":{"moveMs":1000,"bankMs":2000,"lastMs":null}}`);

const END_REQUEST = {
  type: "end",
  protocol: 1,
  gameId: "…",
  you: 1,
  result: "1-0",
  termination: "resignation",
  moves: [{ column: 3, row: 0 }],
};

const GAME_RECORD = JSON.parse(`{"id":"…","red":"alpha","yellow":"beta","rules":"7x6","result":"1-0",
 "termination":"resignation","opening":0,"moves":[{"player":1,"column":3,"row":0,"ms":1.4}]}`);

test("the published files are what the zod schemas generate (if not: npm run schemas)", () => {
  const published = readdirSync(folder).map((name) => [name, read(name)]);
  expect(Object.fromEntries(published)).toEqual(Object.fromEntries(jsonSchemaFiles()));
});

describe("the published schemas", () => {
  test.each([
    ["move-request", MOVE_REQUEST],
    ["end-request", END_REQUEST],
    ["game-record", GAME_RECORD],
    ["reply", { column: 3 }],
    ["reply", { resign: true }],
    ["reply", { acceptDraw: true }],
    ["reply", { column: 3, row: 5, slice: 1, offerDraw: true, comment: "hello", notifyEnd: true }],
    ["reply", { column: 3, row: null, resign: false, acceptDraw: null, comment: null }],
  ])("accept a %s, with unknown fields too (%#)", (name, example) => {
    expect(accepts(name, example)).toBe(true);
    expect(accepts(name, { ...example, addedLater: 1 })).toBe(true);
  });

  test.each([
    ["move-request", { ...MOVE_REQUEST, you: 0 }],
    ["move-request", { ...MOVE_REQUEST, legalMoves: [0, 1, 2] }],
    ["end-request", { ...END_REQUEST, termination: "boredom" }],
    ["game-record", { ...GAME_RECORD, result: "2-0" }],
    ["reply", { column: "3" }],
    ["reply", { column: 2.5 }],
    ["reply", { resign: false }],
    ["reply", 3],
  ])("refuse a wrong %s (%#)", (name, example) => {
    expect(accepts(name, example)).toBe(false);
  });
});

test.each([
  "5x4",
  "3x3x3,connect3",
  "5x4,anti",
  "5x4,threes",
  "12x6,double",
  "5x4,two-sides",
  "5x4,four-sides",
  "41x20,unbounded",
])("what the referee really sends and writes on %s is valid, and has no field that is left out", async (rules) => {
  const bot = await startBot((request) =>
    request.type === "end" ? {} : { ...anyLegal(request), notifyEnd: true, offerDraw: true, comment: "hm" },
  );
  const analysisMs = rules === "5x4" ? 10_000 : 0;
  const { records } = await tournament([`alpha=${bot.url}`, "greedy"], { rules, analysisMs });
  const requests = (type) => bot.seen.requests.filter((request) => request.type === type);
  await expect.poll(() => requests("end")).not.toEqual([]);
  for (const [name, values] of [
    ["move-request", requests("move")],
    ["end-request", requests("end")],
    ["game-record", JSON.parse(JSON.stringify(records))],
  ]) {
    const validate = newAjv().compile(closed(JSON.parse(read(`${name}.json`))));
    expect(
      values.flatMap((value) => faultsOf(validate, value)),
      name,
    ).toEqual([]);
  }
});

test("the manual's examples are valid", () => {
  const manual = readFileSync(new URL("../../docs/protocol.md", import.meta.url), "utf8");
  const examples = [...manual.matchAll(/```json\n([^`]+)```/g)].map(([, text]) => JSON.parse(text));
  const ours = examples.filter((example) => !("action" in example));
  expect(ours.map(({ type }) => type)).toEqual(["move", undefined, "end", undefined]);
  for (const example of ours) expect(accepts(example.type ? `${example.type}-request` : "reply", example)).toBe(true);
});
