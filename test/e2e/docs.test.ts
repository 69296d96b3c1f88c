import { existsSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { expect, test } from "vitest";
import { startArena } from "../support/arena.js";
import { startBot } from "../support/bots.js";
import { cli, scratch, startProgram } from "../support/cli.js";
import { blocks, PAGES, read } from "../support/docs.js";

test.each(PAGES)("every link in %s leads somewhere", (page) => {
  for (const [, file, anchor] of read(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g)) {
    const target = file ? join(dirname(page), file) : page;
    expect(existsSync(target), target).toBe(true);
    if (!anchor) continue;
    const anchors = [...read(target).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
    expect(anchors, target).toContain(anchor);
  }
});

test("every command and option in the docs' shell examples exists, and each command's help has an example", async () => {
  const lines = PAGES.flatMap((page) => blocks(page, "sh"))
    .join("")
    .replaceAll("\\\n", "");
  const uses = [...lines.matchAll(/\bc4arena ([a-z-]+)([^|#\n)]*)/g)];
  const commands = [
    ...(await cli(["--help"])).stdout.split("Commands:")[1].matchAll(/^ {2}(?!help|c4arena)([a-z-]+)/gm),
  ].map(([, name]) => name);
  expect(commands).toEqual(expect.arrayContaining(uses.map(([, name]) => name)));
  for (const command of commands) {
    const { stdout } = await cli([command, "--help"]);
    expect(stdout).toMatch(new RegExp(`Examples?:[^]*c4arena ${command}`));
    for (const [, , words] of uses.filter(([, name]) => name === command)) {
      for (const option of words.match(/--[a-z-]+/g) ?? []) expect(stdout, command).toContain(option);
    }
  }
});

/** What the commands at the top of docs/api.md export. */
async function ownerOfAlpha() {
  const arena = await startArena();
  const { token } = await arena.admin.submit({ name: "alpha", url: (await startBot()).url });
  return { C4ARENA_SERVER: arena.url, C4ARENA_TOKEN: token };
}

const EXAMPLES = PAGES.flatMap((page) => blocks(page, "ts").map((code, at) => [`${page} ${at + 1}`, code]));

test.each(EXAMPLES)("the example %s runs", async (_, code) => {
  const cwd = scratch();
  mkdirSync(join(cwd, "node_modules"));
  symlinkSync(resolve("."), join(cwd, "node_modules/c4arena"));
  writeFileSync(join(cwd, "games.c4n"), "1. 0 0 2. +1 +1 3. -1 **\n");
  // Examples name the usual port. Here they get a free one, or a bot that this test started.
  const own = code
    .replaceAll("http://127.0.0.1:8000", (await startBot()).url)
    .replace(/port: 8000|(?<=listen\(bot)(?=\))/g, (found) => (found ? "port: 0" : ", { port: 0 }"));
  writeFileSync(join(cwd, "example.mts"), own);
  const env = code.includes("C4ARENA_SERVER") ? await ownerOfAlpha() : {};
  const loader = resolve("node_modules/tsx/dist/loader.mjs");
  const run = startProgram(process.execPath, ["--import", loader, "example.mts"], { cwd, env });
  if (code.includes("listen(")) expect(await run.waitFor(/http:\S+/)).toContain("127.0.0.1");
  else expect(await run.done).toMatchObject({ code: 0, stderr: "" });
});
