import { expect, test } from "vitest";
import { readGames } from "../../src/notation/index.js";
import { describedApi } from "../server/described-api.js";
import { ADMIN_TOKEN, startArena } from "../support/arena.js";
import { inGames, startBot } from "../support/bots.js";
import { startProgram } from "../support/cli.js";
import { played, visit } from "./support.js";

const ENTITIES = { quot: '"', "#39": "'", lt: "<", gt: ">", amp: "&" };

const textIn = (html, id) =>
  new RegExp(`<pre id="${id}"[^>]*>([^<]*)`).exec(html)[1].replace(/&([#\w]+);/g, (_, name) => ENTITIES[name]);

/** Runs a copied command in a shell, and gives its status and what it printed. A stream is left once it has begun. */
async function run(command, env) {
  const curl = startProgram("sh", ["-c", `exec ${command} --silent --noproxy '*' --max-time 30 --dump-header -`], {
    env,
  });
  if (command.includes("-N ")) await curl.waitFor(/\r\n\r\n/).then(() => curl.child.kill());
  const { stdout } = await curl.done;
  return { status: /^HTTP\S+ (\d+)/.exec(stdout)?.[1], body: stdout.slice(stdout.indexOf("\r\n\r\n") + 4) };
}

/** The first of these makes `alpha`, and the last two end its token and itself. */
const ORDER = ["submitBot", "connectBot", "*", "rotateToken", "retireBot"];
const placeOf = ({ operationId }) => ORDER.indexOf(ORDER.includes(operationId) ? operationId : "*");

test("every route's request runs as it is copied, and its sample answer fits the document", async () => {
  const arena = await startArena();
  const { operations, expectValid } = await describedApi(arena.url);
  const { text: html } = await visit(arena, "/reference");
  const [game] = await played(arena, { bots: ["greedy", "random"] });
  const { url } = await startBot(inGames(() => undefined));
  const tournament = async (request) => ({ TOURNAMENT: (await arena.admin.startTournament(request)).id });
  const scheduled = (bots) => () => tournament({ bots, startAt: new Date(Date.now() + 3_600_000).toISOString() });
  const running = async () => {
    await arena.admin.changeBot("alpha", { url, concurrency: 64 });
    return tournament({ bots: ["alpha", "random"], moveMs: 600_000 });
  };
  let ownToken;
  /** What a route needs beyond the admin's token, a finished tournament and its game. */
  const NEEDS = {
    connectBot: () => ({ C4ARENA_TOKEN: ownToken }),
    revokeInvitation: async () => ({ INVITATION: (await arena.admin.invite({ labels: ["Bo"] })).invitations[0].code }),
    cancelTournament: running,
    repointEntry: running,
    startTournamentNow: scheduled(["greedy", "random"]),
    enterTournament: scheduled(["greedy", "random"]),
    withdrawFromTournament: scheduled(["greedy", "random", "alpha"]),
  };

  for (const operation of operations.toSorted((one, other) => placeOf(one) - placeOf(other))) {
    const { operationId: id, responses } = operation;
    const [[expected, { content = {} }]] = Object.entries(responses);
    const env = { C4ARENA_TOKEN: ADMIN_TOKEN, GAME: game.id, TOURNAMENT: game.tournament, ...(await NEEDS[id]?.()) };
    const { status, body } = await run(textIn(html, `${id}-request`), env);
    expect.soft(status, `${id}: ${body}`).toBe(expected);
    if (id === "submitBot") ownToken = JSON.parse(body).token;

    const sample = textIn(html, `${id}-answer`);
    expect.soft(sample, id).not.toMatch(/^…$|"…"/);
    if (content["application/json"])
      for (const answer of [sample, body]) expectValid(content["application/json"].schema, JSON.parse(answer));
    if (content["text/event-stream"])
      expectValid(content["text/event-stream"].schema, JSON.parse(sample.split("data: ")[1]));
  }
  const shapeOf = (text) => text.replace(/\w/g, "x");
  const sampleIn = (id) => JSON.parse(textIn(html, `${id}-answer`));
  const [{ code }] = (await arena.admin.invite({ labels: ["Cy"] })).invitations;
  const samples = [sampleIn("getGame").id, sampleIn("getTournament").id, sampleIn("revokeInvitation").code];
  expect(samples.map(shapeOf)).toEqual([game.id, game.tournament, code].map(shapeOf));
  expect(readGames(textIn(html, "downloadTranscripts-answer"))).toHaveLength(1);
  expect(html).toContain("Content-Type: application/json");
});

test("every field and parameter of the API is explained", async () => {
  const { document, operations } = await describedApi((await startArena()).url);
  const silent = (schema, path) => [
    ...Object.entries(schema.properties ?? {}).flatMap(([name, field]) => [
      ...(field.description ? [] : [`${path}.${name}`]),
      ...silent(field, `${path}.${name}`),
    ]),
    ...[schema.items ?? [], schema.anyOf ?? []].flat().flatMap((inner) => silent(inner, path)),
  ];
  const fields = Object.entries(document.components.schemas).flatMap(([name, schema]) => silent(schema, name));
  const parameters = operations.flatMap(({ operationId, parameters = [] }) =>
    parameters.flatMap(({ name, description }) => (description ? [] : `${operationId}?${name}`)),
  );
  expect([...fields, ...parameters], "Describe it in its schema, or in src/server/api/field-notes.ts").toEqual([]);
});
