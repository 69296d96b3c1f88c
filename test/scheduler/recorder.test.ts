import { expect, test, vi } from "vitest";
import { Recorder } from "../../src/scheduler/recorder.js";
import { pass, useFakeClock } from "../support/scheduling.js";

// The fake clock does not reach this module by itself.
vi.mock("node:timers/promises", () => ({ setTimeout: (ms) => new Promise((resolve) => setTimeout(resolve, ms)) }));

function recorderOf({ retries = true } = {}) {
  useFakeClock();
  const disk = { isFull: false, commits: [], announced: [] };
  const recorder = new Recorder({
    async save(games) {
      await new Promise((resolve) => setTimeout(resolve, 20));
      if (disk.isFull) throw new Error("full");
      disk.commits.push(games);
      return games.map(() => "new");
    },
    onStored: (games) => disk.announced.push(...games),
    onTrouble: () => retries,
  });
  return { recorder, disk };
}

test("games that end close together share a commit, and are announced only after it", async () => {
  const { recorder, disk } = recorderOf();
  recorder.add(1);
  await pass(10);
  for (const game of [2, 3]) recorder.add(game);
  expect([disk.announced, recorder.backlog]).toEqual([[], 3]);
  await pass(100);
  expect(disk.commits).toEqual([[1]]);
  await pass(200);
  expect([disk.commits, disk.announced, recorder.backlog]).toEqual([[[1], [2, 3]], [1, 2, 3], 0]);
});

test("a flush does not wait for the gap between commits", async () => {
  const { recorder, disk } = recorderOf();
  recorder.add(1);
  await pass(30);
  recorder.add(2);
  const flushed = recorder.flush();
  await pass(25);
  await flushed;
  expect(disk.announced).toEqual([1, 2]);
});

test("a failed commit pauses play, keeps its games in order, and is tried again", async () => {
  const { recorder, disk } = recorderOf();
  disk.isFull = true;
  recorder.add(1);
  await pass(100);
  recorder.add(2);
  await pass(5000);
  expect([recorder.isBackedUp, disk.announced]).toEqual([true, []]);
  disk.isFull = false;
  await pass(2500);
  expect([recorder.isBackedUp, disk.announced]).toEqual([false, [1, 2]]);
});

test("a failure that is not to be tried again is thrown by the flush", async () => {
  const { recorder, disk } = recorderOf({ retries: false });
  disk.isFull = true;
  recorder.add(1);
  await pass(100);
  await expect(recorder.flush()).rejects.toThrow("full");
  expect(disk.announced).toEqual([]);
});

test("4,000 games that wait for the disk pause play", () => {
  const { recorder } = recorderOf();
  for (let game = 1; game < 4000; game++) recorder.add(game);
  expect(recorder.isBackedUp).toBe(false);
  recorder.add(4000);
  expect(recorder.isBackedUp).toBe(true);
});
