import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { playGame } from "../../src/index.js";
import { anyLegal, startBot } from "../support/bots.js";
import { scratch, startCli } from "../support/cli.js";
import { pythonTest } from "../support/python.js";
import { tournament } from "../support/tournament.js";

/** The usual first agent: the leftmost column whose top cell, which comes first in the board, is empty. */
const leftmost = ({ state }) => ({ action: state.observation.board.indexOf(0) });

test("an agent gets Kaggle's request, top row first, and plays any plain board", async () => {
  const agent = await startBot(leftmost);
  await playGame({ red: () => 1, yellow: `kaggle+${agent.url}/?agents[]=mine`, rules: "3x2,connect2", moveMs: 1500 });
  expect(agent.seen.paths[1]).toBe("/?agents[]=mine");
  expect(agent.seen.requests[1]).toEqual({
    action: "act",
    environment: "connectx",
    configuration: { columns: 3, rows: 2, inarow: 2, actTimeout: 1.5, timeout: 2 },
    state: { observation: { board: [0, 0, 0, 0, 1, 0], mark: 2, step: 1, remainingOverageTime: 2 } },
  });
  expect(await tournament([`kaggle+${agent.url}`, anyLegal], { games: 10, rules: "8x7,connect5" })).toMatchObject({
    games: 10,
    forfeits: [],
  });
});

pythonTest("the bot command serves an agent's file", async () => {
  const cwd = scratch();
  const agent = `def agent(obs, config):
    assert len(obs.board) == config.rows * config["columns"] and config.inarow == config.columns - 3 and config.actTimeout == 1
    assert obs.mark == 1 + obs.step % 2 and obs["step"] == sum(map(bool, obs.board))
    return obs.board.index(0)
`;
  writeFileSync(join(cwd, "agent.py"), agent);
  const url = await startCli(["bot", "kaggle+./agent.py", "--port", "0"], { cwd }).waitFor(/http:\S+/);
  expect(await tournament([url, anyLegal], { games: 6, rules: "8x7,connect5" })).toMatchObject({
    games: 6,
    forfeits: [],
  });
});

test.each([
  [{ action: "DeadlineExceeded" }, "timeout"],
  [{ action: "BaseException::list index out of range" }, "invalid-reply"],
  [{ error: "no such agent" }, "invalid-reply"],
  [{ action: null }, "invalid-reply"],
  [{ action: 9 }, "illegal-move"],
])("the reply %j ends the game by %s", async (reply, termination) => {
  const agent = await startBot((request) => (request.state.observation.step === 0 ? leftmost(request) : reply));
  const { record } = await playGame({ red: anyLegal, yellow: `kaggle+${agent.url}` });
  expect(record).toMatchObject({ result: "1-0", termination });
});

test.each(["anti", "3d", "double", "threes", "unbounded", "two-sides"])(
  "%s is refused before any request",
  async (rules) => {
    const agent = await startBot(leftmost);
    await expect(tournament([`kaggle+${agent.url}`, anyLegal], { rules })).rejects.toThrow(
      "a Kaggle agent knows only WxH and connectN",
    );
    expect(agent.seen.connections).toBe(0);
  },
);
