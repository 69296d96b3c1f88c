import { expect, test } from "vitest";
import { Handover } from "../../src/cluster/handover.js";
import { Players } from "../../src/players/players.js";
import { Game } from "../../src/referee/game.js";
import { moveRecordsOf } from "../../src/referee/played-game.js";
import { startBot } from "../support/bots.js";
import { thinker } from "./support.js";

test("a game that another worker takes over keeps its info, logs and retries", async ({ onTestFinished }) => {
  const players = new Players();
  onTestFinished(() => players.close());
  let isCutOff = true;
  const bot = await startBot((request, response) =>
    isCutOff && request.moves.length === 6 ? void response.destroy() : thinker(request),
  );
  function play(task) {
    const handover = new Handover(task);
    const [red, yellow] = [1, 2].map(() => handover.watch(bot, players.open(bot.url, { trusted: true })));
    return new Game(
      { rules: "7x6", clock: { moveMs: 10_000, bankMs: 0 }, opening: [], retries: 1 },
      red,
      yellow,
    ).play();
  }
  const { answers } = await play({ final: [] }).catch((error) => error);
  isCutOff = false;
  bot.seen.requests.length = 0;
  const game = await play({ final: [], answers });
  expect(bot.seen.requests[0].moves).toHaveLength(6);
  expect(moveRecordsOf("7x6", game)[4]).toMatchObject({ retries: 1, info: { stones: 4 } });
  expect(game.logs[0].entries.filter(([stone]) => stone === 4)).toHaveLength(2);
});
