import { CompiledQuery } from "kysely";
import { expect, onTestFinished, test } from "vitest";
import { findGames } from "../../src/store/games.js";
import { openSqlite } from "../../src/store/sqlite.js";
import { scratch } from "../support/cli.js";

const FILTERS = [
  { rules: "7x6" },
  { competition: 1 },
  { opponent: { id: 2, version: 1 } },
  { ratedAt: { moveMs: 1000, bankMs: 2000 } },
  { result: "loss" },
];

test("whatever else is asked, a bot's games are found by an index on bots", async () => {
  const { db, close } = await openSqlite(scratch(), "owner");
  onTestFinished(close);
  const queries = [];
  const watched = db.withPlugin({
    transformQuery({ node, queryId }) {
      queries.push(db.getExecutor().compileQuery(node, queryId));
      return node;
    },
    transformResult: async ({ result }) => result,
  });
  for (let chosen = 0; chosen < 2 ** FILTERS.length; chosen++) {
    const filter = Object.assign({ bot: { id: 1 } }, ...FILTERS.filter((_, at) => chosen & (1 << at)));
    await findGames(watched, filter, { limit: 50 });
    const used = [];
    for (const { sql, parameters } of queries.splice(0)) {
      const { rows } = await db.executeQuery(CompiledQuery.raw(`explain query plan ${sql}`, [...parameters]));
      used.push(...rows.flatMap(({ detail }) => detail.match(/(?<=INDEX )games_\w+/) ?? []));
    }
    expect(used.join(" "), JSON.stringify(filter)).toMatch(/^games_(red|yellow)Bot games_(red|yellow)Bot$/);
  }
});
