import { spawn } from "node:child_process";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { writeLine } from "../../src/players/program/write-line.js";

test("a program that is far behind with its reading still gets every line as it was written", async () => {
  const child = spawn(process.execPath, ["-e", "process.stdin.pipe(process.stdout)"]);
  const request = Buffer.alloc(50_000);
  const lines = [..."abcdefghijklmnopqrstuvwxyz"].map((letter, at) => letter.repeat(request.length - at));
  for (const line of lines) writeLine(child.stdin, request.subarray(0, request.write(line)));
  expect(child.stdin.writableLength).toBeGreaterThan(0);
  child.stdin.end();
  expect(await text(child.stdout)).toBe(`${lines.join("\n")}\n`);
});
