import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { connect } from "../../src/store/postgres/connect.js";
import { freePort } from "./ports.js";

export const PASSWORD = "sesame-4-tests";

const DEBIAN = "/usr/lib/postgresql";
const versions = existsSync(DEBIAN) ? readdirSync(DEBIAN).sort((one, other) => other - one) : [];
const folders = [...versions.map((version) => join(DEBIAN, version, "bin")), ...process.env.PATH.split(delimiter)];

/** The folder of PostgreSQL's own programs, if they are installed. */
export const POSTGRES_BIN = folders.find((folder) => existsSync(join(folder, "initdb")));

/** PostgreSQL refuses to run as root. */
export function account() {
  if (process.getuid?.() !== 0) return {};
  const [uid, gid] = ["-u", "-g"].map((flag) => Number(execFileSync("id", [flag, "postgres"])));
  return { uid, gid };
}

/** Runs one statement on a connection of its own, and returns its rows. */
export async function query(url, text, ...values) {
  const client = await connect(url);
  return (await client.query(text, values).finally(() => client.end())).rows;
}

/** A throw-away cluster on loopback. Only a `durable` one waits for the disk. `files` go into its data folder. */
export async function startPostgres({ durable = false, files = {} } = {}) {
  const folder = mkdtempSync(join(tmpdir(), "c4arena-postgres-"));
  const [data, passwordFile] = ["data", "password"].map((name) => join(folder, name));
  const as = { ...account(), cwd: folder };
  writeFileSync(passwordFile, PASSWORD);
  if (as.uid) chownSync(folder, as.uid, as.gid);
  const access = ["--username=arena", `--pwfile=${passwordFile}`, "--auth=scram-sha-256"];
  execFileSync(join(POSTGRES_BIN, "initdb"), [data, ...access, "--no-sync", "--no-locale", "--encoding=UTF8"], as);
  for (const [name, content] of Object.entries(files)) {
    writeFileSync(join(data, name), content, { mode: 0o600 });
    if (as.uid) chownSync(join(data, name), as.uid, as.gid);
  }
  const port = await freePort();
  const urlOf = (name) => `postgres://arena:${PASSWORD}@127.0.0.1:${port}/${name}`;
  const settings = [`port=${port}`, "listen_addresses=127.0.0.1", "unix_socket_directories=", `fsync=${durable}`];
  let child;
  let databases = 0;

  async function start() {
    const args = ["-D", data, ...settings.flatMap((setting) => ["-c", setting])];
    child = spawn(join(POSTGRES_BIN, "postgres"), args, { ...as, stdio: "ignore" });
    while (!(await query(urlOf("postgres"), "select 1").catch(() => false))) {
      if (child.exitCode !== null) throw new Error("PostgreSQL did not start.");
      await sleep(50);
    }
  }
  /** SIGINT is an orderly shutdown, and SIGQUIT a crash. */
  async function stop(signal = "SIGINT") {
    if (child.kill(signal)) await once(child, "exit");
  }
  const abandon = () => child.kill("SIGQUIT");
  process.on("exit", abandon);
  await start();
  return {
    start,
    stop,
    get pid() {
      return child.pid;
    },
    async newDatabase(options = "") {
      const name = `arena_${++databases}`;
      await query(urlOf("postgres"), `create database ${name} ${options}`);
      return urlOf(name);
    },
    async remove() {
      process.off("exit", abandon);
      await stop("SIGQUIT");
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
