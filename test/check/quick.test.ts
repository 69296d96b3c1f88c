import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { checkBot } from "../../src/index.js";
import { firstLegal, startBot } from "../support/bots.js";
import { cli, scratch } from "../support/cli.js";
import { pythonBot, writeFiles } from "../support/programs.js";
import { pythonTest } from "../support/python.js";

let asked = 0;
const BOTS = [
  ["is sound", firstLegal, []],
  ["counts from 1", ({ legalMoves = [{ column: 0 }] }) => ({ column: legalMoves.at(-1).column + 1 }), ["one-based"]],
  ["sends info of the wrong shape", (request) => ({ ...firstLegal(request), info: { value: 35 } }), ["ignored-info"]],
  [
    "always asks to wait",
    (_, response) => void response.writeHead(429, { "retry-after": "0" }).end(),
    ["rate-limited"],
  ],
  [
    "often asks to wait",
    (request, response) =>
      asked++ % 2 ? firstLegal(request) : void response.writeHead(429, { "retry-after": "0" }).end(),
    ["out-of-requests"],
  ],
  [
    "hangs up after the opening",
    (request, response) => (request.moves.length < 2 ? firstLegal(request) : void response.destroy()),
    ["broken"],
  ],
];

test.each(BOTS)("a quick check of a bot that %s makes at most 25 requests", async (_, play, codes) => {
  const bot = await startBot(play);
  const { findings, requests } = await checkBot({ bot: bot.url, quick: true, seed: 1, moveMs: 10_000 });
  expect(bot.seen.requests.length).toBeLessThanOrEqual(requests);
  expect(requests).toBeLessThanOrEqual(25);
  expect(findings.map(({ code }) => code)).toEqual(codes.length > 0 ? expect.arrayContaining(codes) : []);
});

pythonTest("a program's restarts count among the 25", async () => {
  const folder = scratch();
  const tally = join(folder, "tally");
  const turn = `open(${JSON.stringify(tally)}, "a").write("x"); r["practice"] or len(r["moves"]) < 2 or sys.exit(1)`;
  writeFiles(folder, { "bot.py": pythonBot(turn) });
  const { code, stdout } = await cli(["check", join(folder, "bot.py"), "--quick"]);
  expect([code, /This quick check made \d+ requests/.test(stdout)]).toEqual([1, true]);
  expect(readFileSync(tally, "utf8").length).toBeLessThanOrEqual(25);
});
