// `npm run bench -- export [GAMES…]`: the built command on round-robins of 24 and of 100 bots.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { runTournament } from "../../src/index.js";
import { LANES } from "../../src/store/queries.js";
import { openSqlite } from "../../src/store/sqlite.js";
import { packagePath } from "../../src/support/package-path.js";
import { numbered, randomBots } from "../export/support.js";
import { analysedGames } from "./big-arena.js";

const sizes = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [10_000, 100_000];
const scratch = mkdtempSync(join(tmpdir(), "c4arena-bench-"));
const pool = analysedGames(200);

/** Analysing them all would take hours, so each game is given the stones and the analysis of one with its result. */
async function addAnalyses(folder) {
  const { db, close } = await openSqlite(folder, "owner");
  await db.transaction().execute(async (on) => {
    const games = await on.selectFrom("games").select(["seq", "id", "result"]).execute();
    const analysed = [];
    for (const { seq, id, result } of games) {
      const alike = pool.filter(({ game }) => game.result === result);
      if (alike.length === 0) continue;
      const { game, analysis } = alike[seq % alike.length];
      const stones = {
        cells: JSON.stringify(game.cells),
        timesMs: JSON.stringify(game.timesMs),
        opening: game.opening,
      };
      await on.updateTable("games").set(stones).where("seq", "=", seq).execute();
      analysed.push({ ...analysis, record: { ...analysis.record, id } });
    }
    await LANES.write.addAnalyses(on, analysed);
  });
  await close();
}

function measure(name, folder) {
  const args = [packagePath("dist/src/cli/main.js"), "export", folder, "--out", `${folder}-${name}`, "--json"];
  const started = performance.now();
  const { games, files, bytes } = JSON.parse(String(execFileSync(process.execPath, args)));
  const seconds = (performance.now() - started) / 1000;
  console.log(`  ${name}: ${games} games in ${seconds.toFixed(2)} s, ${(bytes / 1e6).toFixed(1)} MB in ${files} files`);
}

try {
  for (const bots of [24, 100]) {
    for (const size of sizes) {
      const out = join(scratch, `${bots}-${size}`);
      const games = 2 * Math.max(1, Math.round(size / (bots * (bots - 1))));
      await runTournament({ bots: randomBots(numbered(bots)), games, openings: "random", analysisMs: 0, out });
      console.log(`${bots} bots, ${games} games a pairing`);
      measure("unanalysed", out);
      await addAnalyses(out);
      measure("analysed", out);
    }
  }
} finally {
  rmSync(scratch, { recursive: true });
}
