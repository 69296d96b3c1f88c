import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { exampleLines } from "../../src/cli/check/show-example.js";
import { firstLegal, replying, serve, tactician } from "../check/bots.js";
import { cli, scratch, startProgram } from "../support/cli.js";

describe("c4arena check", () => {
  test("exits 0 for a weak house bot, with a score by level", async () => {
    const { code, stdout } = await cli(["check", "random", "--seed", "1"]);
    expect(code).toBe(0);
    expect(stdout).toMatch(/win in one +\d+\/12.*block.*avoid a gift.*win in two.*Easiest miss.*Passed/s);
  });

  test("prints the board and a curl command that repeats the failure, whatever the URL and reply hold", async () => {
    const seen = [];
    const { url } = await serve((request, response, { url: path, headers }) => {
      seen.push(JSON.stringify([path, headers.authorization, headers["webhook-signature"], request]));
      response.end('{"column":"\u009b31m"}');
    });
    const odd = `${url.replace("//", "//alpha:it's@")}/it's;$(x)?list[1]={a,b}&c=*`;
    const { code, stdout } = await cli(["check", odd, "--secret", "whsec_c2VjcmV0"]);
    expect(code).toBe(1);
    expect(stdout).toContain("Error (string-column)");
    expect(stdout).toMatch(/( {2}\.){7}\n {3}0 {2}1 {2}2 {2}3 {2}4 {2}5 {2}6\n/);
    expect(stdout).not.toContain("\u009b");

    const before = seen.splice(0);
    const again = await startProgram("sh", ["-c", /curl .*/.exec(stdout)[0]], { env: { no_proxy: "*" } }).done;
    expect([again.code, seen]).toEqual([0, [before[0]]]);
  });

  test("--json prints the report alone", async () => {
    const { url } = await serve(replying((request) => ({ column: firstLegal(request).column + 1 })));
    const { code, stdout } = await cli(["check", `mine=${url}`, "--json", "--seed", "7"]);
    const findings = [{ code: "one-based", example: { curl: expect.stringContaining(url) } }];
    expect([code, JSON.parse(stdout)]).toMatchObject([1, { bot: "mine", seed: "7", passed: false, findings }]);
  });

  test.for([
    [["localhost:8000"], "http://"],
    [["random", "--player", "alpha"], "--positions"],
  ])("%j is wrong usage", async ([words, hint]) => {
    expect(await cli(["check", ...words])).toMatchObject({ code: 2, stderr: expect.stringContaining(hint) });
  });

  test("boards are labelled with the protocol's numbers", () => {
    const drawn = (rules) => exampleLines({ rules, moves: [] }).slice(1);
    expect(drawn("3x2,two-sides")).toEqual(["1  .  .  .", "0  .  .  .", "   0  1  2"]);
    expect(drawn("2x1x2").map((line) => line.trim().split(/ +/).join(" "))).toEqual([
      "slice 0 slice 1",
      ". . . .",
      "0 1 0 1",
    ]);
  });
});

describe("c4arena check --positions", () => {
  function fileOf(text) {
    const path = join(scratch(), "games.c4n");
    writeFileSync(path, text);
    return path;
  }
  const check = async (choose, ...words) => {
    const { code, stdout } = await cli([
      "check",
      (await serve(replying(choose))).url,
      "--json",
      "--positions",
      ...words,
    ]);
    return { code, ...JSON.parse(stdout).blunders };
  };
  // On three columns the game is a draw until Yellow fails to block the left one.
  const LOST = '[Red "alpha"]\n[Yellow "beta"]\n[Rules "3x4"]\n[Notation "simple"]\n\n1. 1 2\n2. 1 2\n3. 1 3\n4. 1##\n';
  const always = (column) => (request) => request.legalMoves.find((move) => move.column === column);

  test("analyses a bare game, and fails a bot until it avoids the blunder", async () => {
    const file = fileOf(LOST);
    const failed = [{ player: "beta", same: true, example: { expected: [{ column: 0, row: 3 }] } }];
    expect(await check(always(2), file)).toMatchObject({ code: 1, found: 1, avoided: 0, failed });
    expect(await check(always(1), file)).toMatchObject({ code: 1, failed: [{ same: false }] });
    expect(await check(tactician(), file)).toMatchObject({ code: 0, found: 1, avoided: 1 });
  });

  test("takes marks as given, counts a position once, and keeps to one player", async () => {
    const game = '[Red "alpha"]\n[Yellow "beta"]\n[Notation "simple"]\n\n1. 1? 7?\n\n';
    const file = fileOf(game + game);
    expect(await check(firstLegal, file)).toMatchObject({ code: 1, games: 2, found: 2, avoided: 1 });
    expect(await check(firstLegal, file, "--player", "Beta")).toMatchObject({ code: 0, found: 1 });
  });

  test.for([
    [LOST, ["--player", "gamma"], "alpha, beta"],
    ["", [], "holds no games"],
    ["1. 0 +9\n", [], "games.c4n"],
  ])("refuses %j %j", async ([text, words, hint]) => {
    const refusal = await cli(["check", "random", "--positions", fileOf(text), ...words]);
    expect(refusal).toMatchObject({ code: 1, stdout: "", stderr: expect.stringContaining(hint) });
  });
});
