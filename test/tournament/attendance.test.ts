import { setTimeout as sleep } from "node:timers/promises";
import { expect, test, vi } from "vitest";
import { Attendance } from "../../src/tournament/attendance.js";
import { eventually, startArena } from "../support/arena.js";
import { anyLegal, deadUrl, startBot } from "../support/bots.js";
import { scratch, startCli } from "../support/cli.js";
import { useFakeClock } from "../support/scheduling.js";

const finish = async (client, request) => client.waitForTournament((await client.startTournament(request)).id);

test.each(["stop", "skip"])(
  "under %s, a bot that died just after its last game is given no forfeit",
  async (onDown) => {
    const { admin } = await startArena();
    const bot = await startBot();
    await admin.submit({ name: "alpha", url: bot.url });
    const request = { bots: ["alpha", "random"], games: 2, wakeMs: 1500, onDown };
    expect(await finish(admin, request)).toMatchObject({ status: "finished" });
    bot.stop();
    expect(await finish(admin, request)).toMatchObject({
      status: "incomplete",
      games: 0,
      down: [{ name: "alpha", cause: "It cannot be reached." }],
    });
  },
);

test("a bot that comes back while the others still play is taken back", async () => {
  const url = await deadUrl();
  let pauseMs = 100;
  const slow = await startBot((request) => sleep(pauseMs, anyLegal(request)));
  const flags = ["--games", "100", "--on-down", "skip", "--wake-time", "2s", "--analysis-time", "0", "--json"];
  const run = startCli(["tournament", `late=${url}`, `slow=${slow.url}`, "random", ...flags, "--out", scratch()]);
  await run.waitFor(/late is down/);
  await startBot(anyLegal, { port: Number(new URL(url).port) });
  await run.waitFor(/late is back/);
  pauseMs = 0;
  expect(JSON.parse((await run.done).stdout)).toMatchObject({ status: "finished", games: 300, down: [] });
});

const [old, moved] = ["http://old.test/", "http://new.test/"].map((url) => ({ id: 1, url }));
const terms = { clock: { moveMs: 1000, bankMs: 4000 }, wakeTime: { wakeMs: 60_000, retryMs: 5000 } };
const hung = { elapsedMs: 60_000, evidence: { code: "timeout", cause: "No reply." } };

test("a bot that is moved neither waits for a try at its hung old address, nor is down by it", () => {
  useFakeClock();
  const register = { lookUp: () => old, answered: new Set(), failedAt: new Map() };
  const attendance = new Attendance(register, terms, () => {});
  const review = () => attendance.review({ wake: () => true }, 0, true);
  attendance.woke(old, hung, false, 0);
  vi.advanceTimersByTime(1000);
  review();
  expect(attendance.isRetrying).toBe(true);
  register.lookUp = () => moved;
  review();
  expect([attendance.isRetrying, attendance.absentees]).toEqual([false, 0]);
  attendance.woke(old, hung, false, 0);
  expect(attendance.absentees).toBe(0);
});

test("a bot that was down gets only a short try in later rounds, until it answers or moves", () => {
  const register = { answered: new Set(), failedAt: new Map() };
  /** Returns the wake time that the bot gets in a new round. */
  function round(entrant, outcome) {
    const attendance = new Attendance({ ...register, lookUp: () => entrant }, terms, () => {});
    let given;
    const wake = (_, { wakeMs } = terms.wakeTime) => {
      given = wakeMs;
    };
    attendance.ensureReady(entrant, { wake, ensureAwake: wake });
    attendance.woke(entrant, outcome, false, 0);
    return given;
  }
  expect([round(old, hung), round(old, hung), round(old, hung)]).toEqual([60_000, 5000, 5000]);
  expect([round(moved, hung), round(moved, { elapsedMs: 1 }), round(moved, hung)]).toEqual([60_000, 5000, 60_000]);
});

test("a bot that hangs is named while the tournament waits for it", async () => {
  const arena = await startArena();
  let answer = anyLegal;
  const bot = await startBot((request) => answer(request));
  await arena.admin.submit({ name: "hung", url: bot.url });
  answer = () => undefined;
  const { id } = await arena.admin.startTournament({ bots: ["hung", "random"] });
  const run = startCli(["tournament", `hung=${bot.url}`, "random", "--out", scratch()]);
  await eventually(async () => expect((await arena.anyone.tournament(id)).waiting).toEqual(["hung"]));
  await run.waitFor(/waiting for hung/);
});
