import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { ARENA_LIMITS } from "../../protocol/arena-limits.js";

const leaves = (tree) =>
  Object.entries(tree).flatMap(([key, value]) => (typeof value === "number" ? [[key, value]] : leaves(value)));

test.each(leaves(ARENA_LIMITS))("the docs state the limit %s: %i", (key, value) => {
  const docs = ["hosting", "api", "pages"].map((page) => readFileSync(`docs/${page}.md`, "utf8")).join("");
  const shown = key.endsWith("Ms") ? value / 1000 : key.endsWith("Bytes") ? value / 1024 : value;
  expect(docs).toMatch(new RegExp(`[ (]${shown.toLocaleString("en")}\\b(?!,\\d)`));
});
