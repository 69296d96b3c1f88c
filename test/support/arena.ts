import { test, vi } from "vitest";
import { ArenaClient } from "../../src/client/index.js";
import { scratch, startCli, USUAL_PRIORITY } from "./cli.js";

// With TEST_ON_POSTGRES=1, each data folder of a test stands for a database.
const postgres = process.env.TEST_ON_POSTGRES && (await import("./postgres.js")).usePostgres();

/** A test that looks into the data folder itself. */
export const folderTest = test.skipIf(postgres);

export const ADMIN_TOKEN = "admin-token-for-tests";

/** Runs `c4arena serve` for the length of the test. Analysis and the ladder are off unless asked for. */
export async function startArena({ args = [], data = scratch(), env = {}, ladder = false, analysis = false } = {}) {
  const switches = [...(ladder ? [] : ["--no-ladder"]), ...(analysis ? [] : ["--no-analysis"])];
  if (postgres && !args.includes("--database"))
    switches.push("--database", await postgres.databaseFor(data), "--lease", "3s");
  const serving = startCli(["serve", "--port", "0", "--data", data, ...switches, ...args], {
    env: { C4ARENA_ADMIN_TOKEN: ADMIN_TOKEN, ...(analysis && USUAL_PRIORITY), ...env },
  });
  const url = await serving.waitFor(/http:\/\/[\d.:]+/);
  const as = (token) => new ArenaClient({ server: url, token });
  return { ...serving, url, data, as, anyone: as(undefined), admin: as(ADMIN_TOKEN) };
}

/** Retries `check` until it stops throwing, and returns what it returns. */
export const eventually = (check, timeout = 90_000) => vi.waitFor(check, { timeout, interval: 100 });

export async function textOf(pieces) {
  let text = "";
  for await (const piece of await pieces) text += piece;
  return text;
}
