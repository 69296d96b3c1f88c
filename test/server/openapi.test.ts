import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { FILE_FORMATS } from "../../protocol/limits.js";
import { eventually, startArena } from "../support/arena.js";
import { anyLegal, deadUrl, inGames, startBot } from "../support/bots.js";
import { describedApi } from "./described-api.js";

const SECRET = "whsec_c2VjcmV0";
const VARIANTS = ["4x4x4", "5x4,anti", "5x4,threes", "12x6,double", "5x4,four-sides", "41x20,unbounded"];

test("every route has its own operationId, and every body a named schema", async () => {
  const { url } = await startArena();
  const { document, operations, ajv } = await describedApi(url);
  const ids = operations.map(({ operationId }) => operationId);
  expect(new Set(ids).size).toBe(ids.length);
  for (const { operationId, requestBody, responses } of operations) {
    expect(operationId).toMatch(/^[a-z]\w+$/);
    for (const { content = {} } of [requestBody ?? [], Object.values(responses)].flat()) {
      for (const { schema } of Object.values(content)) expect(Object.keys(schema)).toEqual(["$ref"]);
    }
  }
  for (const [name, schema] of Object.entries(document.components.schemas)) {
    expect(ajv.validateSchema(schema), name).toBe(true);
    expect(JSON.stringify(document)).toContain(`"#/components/schemas/${name}"`);
  }
  expect(document.components.schemas.Colour).toMatchObject({ type: "integer", enum: [1, 2] });
  const reference = await (await fetch(`${url}/reference`)).text();
  expect(reference).toContain("1 | 0 | -1");
  expect(reference).not.toContain('<span class="type">any');
});

async function useBots({ call }) {
  const chatty = await startBot((request) => sleep(1, { ...anyLegal(request), comment: "hm", offerDraw: true }));
  const alpha = { name: "ålpha 1", url: chatty.url, secret: SECRET, gamesPerDay: 9999, concurrency: 4, rules: [] };
  const { token } = await call("submitBot", { token: null, body: alpha });
  const rash = await startBot(inGames(() => ({ column: 99 })));
  await call("submitBot", { body: { name: "rash", url: rash.url, rules: [] } });
  const gone = await startBot();
  await call("submitBot", { body: { name: "gone", url: gone.url, rules: ["4x4"] } });
  gone.stop();
  await eventually(async () => expect((await call("getBot", { name: "gone" })).outage).toBeDefined());

  const refused = await call("submitBot", { body: { name: "dead", url: await deadUrl() } }, 422);
  expect(refused.evidence.termination).toBe("unreachable");
  await call("submitBot", { body: alpha }, 409);
  await call("submitBot", { body: { ...alpha, name: "x".repeat(300_000) } }, 413);
  await call("changeBot", { name: alpha.name, token, body: { newVersion: true, secret: null, gamesPerDay: null } });
  await call("changeBot", { name: "rash", token, body: { paused: true } }, 403);
  await call("connectBot", { name: alpha.name, token }, 409);
  await call("rotateToken", { name: alpha.name, token });
  await call("rotateToken", { name: alpha.name, token }, 401);
  const { next } = await call("listBots", { limit: 2 });
  await call("listBots", { cursor: next, token: null });
  await call("listBots", { limit: 0 }, 400);
  await call("getBot", { name: "nobody" }, 404);
}

async function useTournaments({ call }) {
  async function play(body) {
    const { id } = await call("startTournament", { body: { games: 2, openings: "random", ...body } });
    return eventually(async () => {
      const report = await call("getTournament", { id });
      expect(report.status).not.toBe("running");
      return report;
    });
  }
  await play({ bots: ["ålpha 1", "greedy", "random"], rules: "5x4", games: 4, seed: 1 });
  await play({
    bots: ["rash", "greedy", "random"],
    gauntlet: true,
    openings: [{ rules: "7x6", moves: [{ column: 3, row: 0 }] }],
  });
  const { sprt, match } = await play({ bots: ["greedy", "rash"], rules: "5x4", sprt: [0, 400], games: undefined });
  expect([sprt.verdict, match.bot]).toEqual(["passed", "greedy"]);
  const { id, down } = await play({ bots: ["gone", "random"], wakeMs: 200 });
  expect(down).toMatchObject([{ name: "gone" }]);
  await call("cancelTournament", { id });
  await call("resumeTournament", { id });
  await play({ bots: ["gone", "random"], wakeMs: 200, onDown: "forfeit" });
  await Promise.all(VARIANTS.map((rules) => play({ bots: ["greedy", "random"], rules })));

  const { next } = await call("listTournaments", { limit: 2 });
  await call("listTournaments", { cursor: next });
  await call("listTournaments", { cursor: "x" }, 400);
  await call("startTournament", { body: { bots: ["greedy"] } }, 400);
  for (const operation of ["getTournament", "cancelTournament", "resumeTournament"])
    await call(operation, { id: "none" }, 404);
}

async function useContests({ call }) {
  const { invitations } = await call("invite", { body: { labels: ["Ada"], columns: ["Seat"], rows: [["7"]] } });
  const body = { name: "ada", author: "Ada", description: "Counts.", invitation: invitations[0].code, rules: [] };
  await call("submitBot", { token: null, body });
  expect((await call("getBot", { name: "ada" })).label).toBe("Ada");
  await call("listInvitations");
  await call("revokeInvitation", { code: invitations[0].code });
  await call("revokeInvitation", { code: invitations[0].code }, 404);
  await call("invite", { body: { labels: [] } }, 400);
  await call("listInvitations", { token: null }, 401);

  const startAt = new Date(Date.now() + 3_600_000).toISOString();
  const { id } = await call("startTournament", { body: { startAt, open: true, games: 10_000, bots: ["random"] } });
  await call("enterTournament", { id, name: "greedy" });
  await call("withdrawFromTournament", { id, name: "greedy" });
  await call("getTournament", { id });
  await call("startTournamentNow", { id }, 409);
  await call("enterTournament", { id, name: "rash" });
  await call("startTournamentNow", { id });
  await call("cancelTournament", { id });
  await call("repointEntry", { id, name: "rash", body: { url: (await startBot()).url } });
  await call("repointEntry", { id, name: "ada", body: {} }, 404);
  for (const operation of ["enterTournament", "withdrawFromTournament"])
    await call(operation, { id, name: "ada" }, 409);
  await call("getTournament", { id });
  for (const operation of ["downloadStandings", "downloadGrades"]) {
    await call(operation, { id });
    await call(operation, { id: "none" }, 404);
  }
}

async function useGames({ call, expectValid }) {
  await eventually(async () => {
    const moves = (await call("listGames", { rules: "5x4", limit: 200 })).games.flatMap((game) => game.moves);
    expect(moves.map(({ value }) => value)).toEqual(expect.arrayContaining([1, 0, -1]));
    expect(moves.some(({ mark }) => mark)).toBe(true);
  });
  for (const rules of ["7x6", "5x4", "4x4", ...VARIANTS]) {
    const { games } = await call("listGames", { rules, limit: 1 });
    for (const { id } of games) for (const operation of ["getGame", "getGameLogs"]) await call(operation, { id });
    await call("getLeaderboard", { rules });
  }
  expect((await call("listForfeits", { name: "rash", limit: 1 })).forfeits).toHaveLength(1);
  expect((await call("getBot", { name: "gone" })).forfeits).not.toEqual([]);
  for (const format of FILE_FORMATS) expect(await call("downloadTranscripts", { format, rules: "5x4" })).not.toBe("");
  for (const line of (await call("downloadTranscripts", { format: "jsonl" })).trim().split("\n"))
    expectValid({ $ref: "#/components/schemas/GameRecord" }, JSON.parse(line));

  for (const operation of ["getLeaderboard", "listGames", "downloadTranscripts", "followEvents"])
    await call(operation, { rules: "chess" }, 400);
  for (const operation of ["getGame", "getGameLogs"]) await call(operation, { id: "none" }, 404);
  await call("listForfeits", { name: "rash", token: null }, 401);
}

test("the real replies of every route are as the document says", async () => {
  const args = ["--allow-bots", "127.0.0.1/32", "--wake-time", "1s"];
  const api = await describedApi((await startArena({ args, ladder: true, analysis: true })).url);
  const { call, operations, seen } = api;
  // With no leaderboards of their own, the house bots play on the ladder only when another bot asks.
  for (const { name } of (await call("listBots")).bots) await call("changeBot", { name, body: { rules: [] } });
  const eventsSoFar = await api.follow();
  await useBots(api);
  await useTournaments(api);
  await useGames(api);
  await useContests(api);
  expect(new Set(eventsSoFar().map(({ type }) => type))).toEqual(
    new Set(["move", "result", "standings", "tournament"]),
  );
  await call("retireBot", { name: "rash" });
  await call("retireBot", { name: "rash", token: null }, 401);
  await call("changeArena", { body: { invitation: "sesame" } });
  await call("changeArena", { body: { invitation: "" } }, 400);
  await call("getArena");
  await call("getArena", { token: "unknown" }, 401);

  const described = operations.flatMap(({ operationId, responses }) =>
    Object.entries(responses).flatMap(([status, { content = {} }]) =>
      Object.keys(content).map((type) => `${operationId} ${status} ${type}`),
    ),
  );
  expect([...seen].sort()).toEqual(described.sort());
});
