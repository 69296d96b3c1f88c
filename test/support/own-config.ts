import { randomUUID } from "node:crypto";
import { rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";

// The commands that tests run keep their tokens here, and never in the user's configuration folder.
const folder = join(tmpdir(), `c4arena-config-${randomUUID()}`);
process.env.XDG_CONFIG_HOME = folder;
afterAll(() => rmSync(folder, { recursive: true, force: true }));
