import { expect, test } from "vitest";
import { arenaWith, rowOf } from "./support.js";

/** A tournament of `host`'s, in which `guest` has this cap. Half of it is for other owners' tournaments. */
async function withCappedGuest(gamesPerDay, request) {
  const { host, guest, anyone, hurry } = await arenaWith("host", "guest");
  hurry();
  await guest.owner.changeBot("guest", { gamesPerDay });
  const { id } = await host.owner.startTournament({ bots: ["host", "guest"], games: 4, ...request });
  const resumed = () => host.owner.resumeTournament(id).then(() => anyone.waitForTournament(id));
  return { guest: guest.owner, result: await anyone.waitForTournament(id), resumed };
}

const decisions = ({ rounds }) => rounds.flatMap(({ matches }) => matches.map(({ decidedBy }) => decidedBy));

test.each([
  { format: "swiss", onDown: "skip" },
  { format: "knockout", onDown: "forfeit" },
  { playoff: 2, onDown: "skip" },
])("a guest at its daily cap holds up %j, and loses nothing by it", async (request) => {
  const { guest, result, resumed } = await withCappedGuest(4, request);
  expect(result).toMatchObject({
    status: "incomplete",
    down: [{ name: "guest", cause: expect.stringContaining("midnight UTC") }],
  });
  expect(decisions(result)).toEqual([null]);

  await guest.changeBot("guest", { gamesPerDay: null });
  const ended = await resumed();
  expect(ended).toMatchObject({ status: "finished", down: [] });
  expect(decisions(ended)).not.toContain("walkover");
  expect(rowOf(ended, "guest").forfeits).toBe(0);
});

test("a guest that no later day would let play loses by walkover, so that the tournament can end", async () => {
  const request = { format: "knockout", onDown: "forfeit" };
  const never = await withCappedGuest(1, request);
  const { guest, resumed } = await withCappedGuest(4, request);
  await guest.retire("guest");
  for (const result of [never.result, await resumed()]) {
    expect(result.status).toBe("finished");
    expect(result.rounds[0].matches).toMatchObject([{ winner: "host", decidedBy: "walkover" }]);
  }
});
