import { expect, onTestFinished, test, vi } from "vitest";
import { Throttled } from "../../src/support/throttled.js";

test("a costly job takes a tenth of the time, or half of it while it is urged", async () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const starts = [];
  const job = new Throttled(
    async () => {
      starts.push(performance.now());
      await new Promise((done) => setTimeout(done, 5000));
    },
    1000,
    expect.unreachable,
  );
  for (const call of ["ask", "ask", "urge", "ask"]) {
    job[call]();
    for (const before = starts.length; starts.length === before; ) await vi.advanceTimersByTimeAsync(500);
  }
  expect(starts.slice(1).map((start, at) => Math.round((start - starts[at]) / 1000))).toEqual([50, 10, 50]);
});
