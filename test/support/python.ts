import { test } from "vitest";
import { has } from "./tools.js";

/** A test that runs Python, which c4arena itself does not need. */
export const pythonTest = test.runIf(has("python3"));
