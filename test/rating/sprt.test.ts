import fc from "fast-check";
import { expect, test } from "vitest";
import { sprt } from "../../src/rating/sprt.js";
import { sprtErrors } from "./simulate.js";

/** The first verdict when every pair has the same outcome. */
function verdictOnRunOf(outcome, elo0, elo1) {
  for (let pairs = 1; pairs < 5000; pairs++) {
    const { verdict } = sprt([0, 0, 0, 0, 0].with(outcome, pairs), elo0, elo1);
    if (verdict !== "undecided") return `${verdict} after ${pairs}`;
  }
}

test("figures agree with those of fastchess", () => {
  const { verdict, llr, lower, upper } = sprt([223, 9863, 21279, 10037, 246], 0.5, 2.5);
  expect([verdict, ...[llr, lower, upper].map((figure) => figure.toFixed(2))]).toEqual([
    "rejected",
    "-3.07",
    "-2.94",
    "2.94",
  ]);
});

test("nothing is decided without games, or on a lucky start", () => {
  expect(sprt([0, 0, 0, 0, 0], 0, 10)).toMatchObject({ verdict: "undecided", llr: 0 });
  // As for a coin: each pair multiplies the odds by 0.5715 / 0.5, and they must reach 19.
  expect(verdictOnRunOf(4, 0, 50)).toBe("passed after 23");
});

test("two identical bots reach a verdict, even midway between the bounds", () => {
  expect(verdictOnRunOf(2, 0, 10)).toMatch(/^rejected/);
  expect(verdictOnRunOf(2, -10, 0)).toMatch(/^passed/);
  expect(verdictOnRunOf(2, -5, 5)).toMatch(/^rejected/);
});

test("a lead far above both bounds is never rejected", () => {
  expect(verdictOnRunOf(3, 0, 1)).toMatch(/^passed/);
});

test("the ratio is finite for any counts and bounds", () => {
  const counts = fc.array(fc.oneof(fc.constant(0), fc.nat(1e6)), { minLength: 5, maxLength: 5 });
  fc.assert(
    fc.property(counts, fc.integer({ min: -9999, max: 9999 }), fc.integer({ min: 1, max: 9999 }), (pairs, elo0, gap) =>
      Number.isFinite(sprt(pairs, elo0, elo0 + gap).llr),
    ),
    { numRuns: 2000 },
  );
});

test("bounds in the wrong order are refused", () => {
  expect(() => sprt([1, 1, 1, 1, 1], 5, 0)).toThrow(/elo0 below elo1/);
});

test.each([
  { elo0: 0, elo1: 100, drawRate: 0.1 },
  { elo0: 0, elo1: 60, drawRate: 0.9 },
  { elo0: -200, elo1: 200, drawRate: 0 },
])("errors stay within α and β: %o", (bounds) => {
  const runs = 600;
  const allowed = 0.05 + 2 * Math.sqrt((0.05 * 0.95) / runs);
  const { alpha, beta } = sprtErrors(bounds, runs);
  expect(Math.max(alpha, beta)).toBeLessThan(allowed);
});
