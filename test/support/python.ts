import { spawnSync } from "node:child_process";
import { test } from "vitest";

/** A test that runs Python, which c4arena itself does not need. Where CI is set it is never skipped. */
export const pythonTest = test.runIf(process.env.CI || spawnSync("python3", ["--version"]).status === 0);
