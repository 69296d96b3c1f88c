import { spawnSync } from "node:child_process";

/** Whether tests that need this program run. In CI they always do, so that a missing one is a failure. */
export const has = (tool) => Boolean(process.env.CI) || !spawnSync(tool, ["--version"]).error;
