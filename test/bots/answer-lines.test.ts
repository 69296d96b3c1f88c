import { spawnSync } from "node:child_process";
import { dirname } from "node:path";
import { expect, test } from "vitest";
import { packagePath } from "../../src/support/package-path.js";
import { afterColumns, requestFor } from "./support.js";

const PROGRAM = `
  import { createBot, listen } from "c4arena/bot";
  const choose = ({ moves }) => (moves.length < 2 ? moves.length : undefined);
  await listen(createBot(choose, { secret: "whsec_c2VjcmV0", onEnd: ({ result }) => console.log({ result }) }));`;

const run = (...requests) =>
  spawnSync(process.execPath, ["--input-type=module", "--eval", PROGRAM], {
    cwd: dirname(packagePath("package.json")),
    env: { C4ARENA_STDIO: "1" },
    input: requests.map((request) => `${JSON.stringify(request)}\n`).join(""),
    encoding: "utf8",
    timeout: 30_000,
  });

const after = (columns) => requestFor(afterColumns("7x6", columns));

test("the kit answers unsigned lines, leaves end notices unanswered, and keeps the bot's log off stdout", () => {
  expect(run(after(""), { type: "end", result: "1-0" }, after("3"))).toMatchObject({
    status: 0,
    stdout: '{"notifyEnd":true,"column":0}\n{"notifyEnd":true,"column":1}\n',
    stderr: "{ result: '1-0' }\n",
  });
});

test("a function that fails ends the program with its error", () => {
  expect(run(after("33"))).toMatchObject({
    status: 1,
    stdout: "",
    stderr: expect.stringContaining("returned undefined"),
  });
});
