import { expect, test } from "vitest";
import { ADMIN_TOKEN, startArena } from "../support/arena.js";
import { cli } from "../support/cli.js";
import { refusal, restarted } from "./support.js";

test("the admin's title and welcome outlast a restart with the same options", async () => {
  const args = ["--title", "Course 101", "--welcome", "Hello."];
  const first = await startArena({ args });
  expect(await first.anyone.arena()).toMatchObject({ title: "Course 101", welcome: "Hello." });
  await expect(first.anyone.changeArena({ title: "Mine" })).rejects.toMatchObject(refusal(401));
  for (const title of ["a\nb", "\0", "x".repeat(101)])
    await expect(first.admin.changeArena({ title })).rejects.toMatchObject(refusal(400, "one line"));
  await first.admin.changeArena({ invitation: "sesame" });
  await first.admin.changeArena({ title: null, welcome: "Two\r\nlines" });
  const { anyone } = await restarted(first, args);
  expect(await anyone.arena()).toMatchObject({ title: null, welcome: "Two\nlines", invitationRequired: true });
  expect(await cli(["serve", "--title", "x".repeat(101)])).toMatchObject({ code: 2 });
});

test("an owner sets and clears a bot's author and description", async () => {
  const { anyone, as } = await startArena();
  const owner = as((await anyone.submit({ name: "alpha", author: " Ada ", description: "Counts\nlines." })).token);
  expect(await anyone.bot("alpha")).toMatchObject({ author: "Ada", description: "Counts\nlines." });
  await expect(owner.changeBot("alpha", { description: "\u001b[2J" })).rejects.toMatchObject(
    refusal(400, "plain text"),
  );
  expect(await owner.changeBot("alpha", { author: "" })).toMatchObject({ author: null, description: "Counts\nlines." });
});

test("any site may read the public routes, and none may send or read with credentials", async () => {
  const { url } = await startArena();
  async function corsOf(path, headers = {}, method = "GET") {
    const response = await fetch(url + path, { method, headers: { origin: "https://meetup.example", ...headers } });
    await response.body?.cancel();
    expect(response.headers.get("access-control-allow-credentials")).toBeNull();
    expect(response.headers.get("access-control-allow-headers") ?? "").not.toMatch(/authorization/i);
    return response.headers.get("access-control-allow-origin");
  }
  const open = ["arena", "leaderboard", "bots", "bots/nobody", "games", "tournaments", "transcripts", "events"];
  for (const path of open) expect(await corsOf(`/api/v1/${path}`), path).toBe("*");
  expect(await corsOf("/openapi.json")).toBe("*");
  expect(await corsOf("/api/v1/bots", { "access-control-request-method": "GET" }, "OPTIONS")).toBe("*");
  const closed = [
    corsOf("/api/v1/bots", { authorization: `Bearer ${ADMIN_TOKEN}` }),
    corsOf("/api/v1/bots", { "access-control-request-method": "POST" }, "OPTIONS"),
    corsOf("/api/v1/bots", {}, "POST"),
    corsOf("/api/v1/invitations"),
    corsOf("/"),
  ];
  expect(await Promise.all(closed)).toEqual(closed.map(() => null));
});
