import { pino } from "pino";
import { expect, onTestFinished, test, vi } from "vitest";
import { ArenaClient } from "../../dist/src/client/index.js";
import { serve } from "../../dist/src/server/serve.js";
import { openStore } from "../../dist/src/store/open-store.js";
import { eventually } from "../support/arena.js";
import { scratch } from "../support/cli.js";
import { dialIn } from "../support/socket-bots.js";

test("a name that never passes a practice request is free again after an hour", async () => {
  const store = await openStore({ folder: scratch(), role: "owner" }, { readers: true });
  const options = { port: 0, host: "127.0.0.1", log: pino({ level: "silent" }), ladder: false, analysis: false };
  const served = await serve(store, options);
  onTestFinished(() => served.close().then(store.close));
  const anyone = new ArenaClient({ server: served.url });
  const [used, unused] = [await anyone.submit({ name: "used" }), await anyone.submit({ name: "unused" })];
  await dialIn(served, used);
  await eventually(() => expect(served.arena.roster.named("used").unproven).toBe(0));

  const now = Date.now();
  const clock = vi.spyOn(Date, "now").mockReturnValue(now + 59 * 60_000);
  onTestFinished(() => clock.mockRestore());
  await expect(anyone.submit({ name: "unused" })).rejects.toMatchObject({ status: 409 });
  clock.mockReturnValue(now + 61 * 60_000);
  await expect(anyone.submit({ name: "used" })).rejects.toMatchObject({ status: 409 });
  expect((await anyone.submit({ name: "Unused" })).bot.name).toBe("Unused");
  clock.mockRestore();

  await expect(dialIn(served, unused)).rejects.toMatchObject({ status: 401 });
  expect((await anyone.bots()).bots.filter(({ house }) => !house).map(({ name }) => name)).toEqual(["used", "Unused"]);
});
