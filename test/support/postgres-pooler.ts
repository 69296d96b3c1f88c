import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, existsSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { onTestFinished, test, vi } from "vitest";
import { scratch } from "./cli.js";
import { freePort } from "./ports.js";
import { account, PASSWORD, POSTGRES_BIN, query } from "./postgres-server.js";

const PGBOUNCER = ["/usr/sbin", ...process.env.PATH.split(delimiter)]
  .map((folder) => join(folder, "pgbouncer"))
  .find((path) => existsSync(path));

if (!PGBOUNCER && process.env.CI) throw new Error("PgBouncer is not installed, and CI must run its tests.");

export const poolerTest = test.skipIf(!PGBOUNCER || !POSTGRES_BIN);

/** Puts PgBouncer in front of a database for the length of the test, and returns the URL through it. */
export async function startPooler(database, settings) {
  const folder = scratch();
  chmodSync(folder, 0o755);
  const url = new URL(database);
  const port = await freePort();
  writeFileSync(join(folder, "users"), `"arena" "${PASSWORD}"\n`);
  const own = {
    listen_addr: "127.0.0.1",
    listen_port: port,
    unix_socket_dir: "",
    auth_type: "scram-sha-256",
    auth_file: "users",
    ...settings,
  };
  const lines = Object.entries(own).map(([name, value]) => `${name} = ${value}\n`);
  writeFileSync(
    join(folder, "ini"),
    `[databases]\n* = host=127.0.0.1 port=${url.port}\n[pgbouncer]\n${lines.join("")}`,
  );
  const child = spawn(PGBOUNCER, ["ini"], { ...account(), cwd: folder, stdio: "ignore" });
  onTestFinished(async () => {
    if (child.kill("SIGKILL")) await once(child, "exit");
  });
  url.port = String(port);
  await vi.waitFor(() => query(url.href, "select 1"), { timeout: 60_000 });
  return url.href;
}
