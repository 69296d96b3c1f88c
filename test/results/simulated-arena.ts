// A data folder whose ladder games are simulated, so that a test can choose each bot's strength.
import { seededRandom } from "../../src/game/random.js";
import { timeOrderedId } from "../../src/referee/ids.js";
import { LANES } from "../../src/store/queries.js";
import { openSqlite } from "../../src/store/sqlite.js";
import { playGame } from "../rating/simulate.js";

export async function simulatedArena(folder) {
  const { db, close } = await openSqlite(folder, "owner");
  const write = (name, ...args) => db.transaction().execute((on) => LANES.write[name](on, ...args));
  await write("setSetting", "purpose", "arena");
  const ladder = await write("openLadder", "7x6", { moveMs: 1000, bankMs: 2000 });
  const random = seededRandom("simulated arena");
  let pair = 0;
  const gameOf = (red, yellow, lead) => ({
    id: timeOrderedId(),
    competition: ladder.id,
    pair,
    red: red.versionId,
    yellow: yellow.versionId,
    redBot: red.id,
    yellowBot: yellow.id,
    rules: "7x6",
    result: playGame(lead, 0, random) ? "1-0" : "0-1",
    termination: "resignation",
    // Five stones in the bottom row tell most games of a pairing apart.
    cells: [0, 1, 2, 3, 4, 5, 6].sort(() => random() - 0.5).slice(0, 5),
    opening: 0,
    timesMs: [1, 1, 1, 1, 1],
    notes: [],
    endedAt: Date.now(),
  });
  return {
    db,
    write,
    close,
    gameOf,
    bot: (name, fields = {}) => write("addBot", name, { url: `http://127.0.0.1:1/${name}`, rules: ["7x6"], ...fields }),
    /** Stores `games` games in which `one` is `lead` Elo stronger. */
    play(one, other, games, lead) {
      const pairs = Array.from({ length: games / 2 }, () => {
        pair++;
        return [gameOf(one, other, lead), gameOf(other, one, -lead)];
      });
      return write("addGames", pairs.flat());
    },
  };
}
