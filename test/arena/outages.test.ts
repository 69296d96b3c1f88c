import { expect, onTestFinished, test, vi } from "vitest";
import { Outages } from "../../src/arena/outages.js";
import { LONG_OUTAGE_MS } from "../../src/results/source.js";

test("an outage grows long in a day, whatever the bot's status meanwhile, and only a game of its own ends it", async () => {
  vi.useFakeTimers({ toFake: ["Date"] });
  onTestFinished(() => void vi.useRealTimers());
  const stored = [];
  const store = { write: { replaceOutages: async (rows) => stored.splice(0, Infinity, ...rows) } };
  const bot = { id: 7, rules: ["7x6", "5x4"] };
  const first = new Outages(store, [], () => {});
  first.review([bot], (_, rules) => rules === "7x6");
  await first.stop();

  vi.advanceTimersByTime(LONG_OUTAGE_MS - 1);
  const onChange = vi.fn();
  const outages = new Outages(store, stored, onChange);
  expect(outages.isLong(bot, "7x6")).toBe(false);
  vi.advanceTimersByTime(1);
  outages.review([bot], () => false);
  const game = { redBot: 7, yellowBot: 8, rules: "7x6", result: "0-1" };
  outages.played([
    { ...game, evidence: { termination: "unreachable" } },
    { ...game, rules: "5x4" },
  ]);
  expect([outages.isLong(bot, "7x6"), outages.isLong(bot, "5x4"), onChange.mock.calls.length]).toEqual([
    true,
    false,
    1,
  ]);

  outages.played([game]);
  await outages.stop();
  expect([outages.isLong(bot, "7x6"), stored, onChange.mock.calls.length]).toEqual([false, [], 2]);
});
