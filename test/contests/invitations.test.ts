import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readPeople } from "../../src/tournament/class-list/people.js";
import { ADMIN_TOKEN, startArena } from "../support/arena.js";
import { deadUrl, startBot } from "../support/bots.js";
import { cli, scratch } from "../support/cli.js";
import { ARGS, refusal, restarted } from "./support.js";

test.each([
  ["Ada Lovelace\r\n\r\nAlan Turing\r\n"],
  ["\ufeffName\nAda Lovelace\nAlan Turing"],
  ["Course 101\n\nID;First name;Last name;E-Mail\n1;Ada;Lovelace;a@x.example\n2;Alan;Turing;b@x.example\n"],
  ["Bot name\tStudent\nengine\tAda Lovelace\nbombe\tAlan Turing\n"],
  ["1001,Ada Lovelace,a@x.example\n1002,Alan Turing,b@x.example\n"],
  ["Label,Email address\nAda Lovelace,a@x.example\nAlan Turing,b@x.example\n"],
])("each row of %j is labelled with its name", (text) => {
  expect(readPeople(text, "class.csv").labels).toEqual(["Ada Lovelace", "Alan Turing"]);
});

test.each(["Team 1", "Student 1", "Ada Link"])("a first row of %s is no header", (first) => {
  expect(readPeople(`${first}\nBen`, "class.csv")).toEqual({ labels: [first, "Ben"] });
});

test("a code admits one bot, even from two requests at once, and only the admin sees its label", async () => {
  const first = await startArena({ args: ARGS });
  await expect(first.anyone.invite({ labels: ["x"] })).rejects.toMatchObject(refusal(401));
  const { invitations } = await first.admin.invite({ labels: ["Ada Lovelace", "Twin", "Twin"] });
  expect(new Set(invitations.map(({ code }) => code)).size).toBe(3);
  const { admin, anyone, as, url } = await restarted(first);
  const bot = await startBot();
  const submit = (name, invitation, at = `${bot.url}/${name}`) => anyone.submit({ name, url: at, invitation });
  const { code } = invitations[0];
  expect(await anyone.arena()).toMatchObject({ invitationRequired: true });
  for (const wrong of [undefined, "single-use", "aaaa-aaaa-aaaa-aaaa", "\0"])
    await expect(submit("x", wrong)).rejects.toMatchObject(refusal(403));
  await expect(submit("dead", code, await deadUrl())).rejects.toMatchObject(refusal(422));
  const tries = await Promise.allSettled([submit("one", code), submit("two", ` ${code.toUpperCase()} `)]);
  const [entered] = tries.flatMap((each) => each.value ?? []);
  expect(tries.flatMap((each) => each.reason ?? [])).toMatchObject([refusal(403, "has been used")]);

  const [owner, { name }] = [as(entered.token), entered.bot];
  expect((await admin.bot(name)).label).toBe("Ada Lovelace");
  const pages = await Promise.all(
    ["/", "/bots", `/bots/${name}`].map(async (path) => (await fetch(url + path)).text()),
  );
  expect(JSON.stringify([entered, await owner.bot(name), await anyone.bots(), pages])).not.toContain("Lovelace");
  await expect(owner.invitations()).rejects.toMatchObject(refusal(403));
  await owner.retire(name);
  await expect(submit("three", code)).rejects.toMatchObject(refusal(403, "has been used"));

  await admin.revokeInvitation(invitations[1].code);
  await expect(submit("twin", invitations[1].code)).rejects.toMatchObject(refusal(403));
  await admin.changeArena({ invitation: null });
  await submit("walk-in", undefined);
});

test("invite prints the codes as CSV, and the same ones for a list that has grown", async () => {
  const { url } = await startArena();
  const file = join(scratch(), "class.csv");
  const invite = async (text) => {
    writeFileSync(file, text);
    return cli(["invite", file, "--server", url, "--token", ADMIN_TOKEN]);
  };
  const { stdout } = await invite("Name,Seat\n=1+1,4\n");
  expect(stdout).toMatch(/^label,code,bot\n'=1\+1,[\w-]{19},\n$/);
  expect((await invite("Name,Seat\n=1+1,4\nAda,5\n")).stdout).toMatch(`${stdout}Ada,`);
  expect(await invite("Name,Seat\n")).toMatchObject({ code: 1, stderr: expect.stringContaining("names nobody") });
});

test("namesakes keep their own codes when the list is sorted anew or gains another", async () => {
  const { admin } = await startArena();
  const invite = async (...ids) => {
    const list = { labels: ids.map(() => "Kim Lee"), columns: ["ID"], rows: ids.map((id) => [id]) };
    return (await admin.invite(list)).invitations.map(({ code }) => code);
  };
  const [first, second] = await invite("1", "2");
  const [third, ...others] = await invite("3", "2", "1");
  expect(others).toEqual([second, first]);
  expect(await invite("1", "2", "corrected")).toEqual([first, second, third]);
});

test("a namesake in another list gets a code of their own, and an edited list keeps its codes", async () => {
  const { admin } = await startArena();
  const invite = async (...lines) => {
    const { invitations } = await admin.invite(readPeople(lines.join("\n"), "class.csv"));
    return invitations.map(({ code }) => code);
  };
  const first = await invite("Name,ID", "Ada,1", "Kim Lee,2");
  const second = await invite("Name,ID", "Ben,3", "Kim Lee,4");
  const alone = await invite("Name,Email", "Kim Lee,kim@x.example");
  const [, , late] = await invite("Name,ID", "Ben,3", "Kim Lee,4", "Ada,5");
  expect(new Set([...first, ...second, ...alone, late]).size).toBe(6);
  expect(await invite("Name,ID,Seat", "Kim Lee,kim@x.example,9")).toEqual(alone);
  expect(await invite("Name,ID", "Kim Lee,40", "Ben,30")).toEqual(second.toReversed());
  expect(await invite("Name,ID", "Ada,1", "Kim Lee,2")).toEqual(first);
});

test("a label with a line break or an unprintable mark is read as one line", async () => {
  const { admin } = await startArena();
  const pasted = readPeople('Name,ID\n"Ada\r\nLovelace",1\n\u202aAlan\u0085Turing\u202c,2', "class.csv");
  const { invitations } = await admin.invite(pasted);
  expect(invitations.map(({ label }) => label)).toEqual(["Ada Lovelace", "Alan Turing"]);
  expect(await admin.invite({ labels: ["Ada\r\nLovelace", "Alan\tTuring\n"] })).toEqual({ invitations });
  await expect(admin.invite({ labels: ["\n"] })).rejects.toMatchObject(refusal(400, "empty"));
});

test("the bot of a revoked code is not graded as a namesake's", async () => {
  const { admin, anyone } = await startArena({ args: ARGS });
  const request = { labels: ["Kim", "Kim"], columns: ["ID"], rows: [["1"], ["2"]] };
  const [{ code }] = (await admin.invite(request)).invitations;
  await anyone.submit({ name: "zed", url: (await startBot()).url, invitation: code });
  const { id } = await admin.startTournament({ bots: ["zed", "greedy"], games: 2 });
  await admin.waitForTournament(id);
  await admin.revokeInvitation(code);
  await admin.invite(request);
  expect(await admin.table(id, "grades")).toMatch(/^2,,.*No bot was entered.\n.*\n,zed,.*on no row/m);
});

test("the admin's grades have each row of the class list, with its own columns as text", async () => {
  const { admin, anyone, as, url } = await startArena({ args: ARGS });
  const labels = ["Zoë", "Ben", "Cy"];
  const request = { labels, columns: ["Name", "Note", "Note"], rows: labels.map((label) => [label, "=1+1", "b"]) };
  const { invitations } = await admin.invite(request);
  const submit = async (name, at) =>
    anyone.submit({ name, url: (await startBot()).url, invitation: invitations[at].code });
  const { token } = await submit("zed", 0);
  await submit("idle", 1);
  const { id } = await admin.startTournament({ bots: ["zed", "greedy"], games: 2 });
  await admin.waitForTournament(id);
  await admin.revokeInvitation(invitations[0].code);
  await admin.invite(request);

  await expect(anyone.table(id, "grades")).rejects.toMatchObject(refusal(401));
  await expect(as(token).table(id, "grades")).rejects.toMatchObject(refusal(403));
  const flags = ["--tournament", id, "--table", "grades", "--server", url, "--token", ADMIN_TOKEN];
  expect((await cli(["download", ...flags])).stdout.trimEnd().split("\n")).toEqual([
    expect.stringMatching(/^\ufeffName,Note,Note,bot,rank,points,.*,vs greedy,cause$/),
    expect.stringMatching(/^Ben,'=1\+1,b,idle,,.*not in this tournament/),
    expect.stringMatching(/^Cy,'=1\+1,b,,.*No bot/),
    expect.stringMatching(/^Zoë,'=1\+1,b,zed,[12],/),
  ]);
  expect(JSON.stringify([await anyone.tournament(id), await anyone.table(id, "standings")])).not.toContain("Zoë");
});
