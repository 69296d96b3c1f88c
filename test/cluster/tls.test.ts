import { execFileSync, spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, afterEach, beforeEach, expect, vi } from "vitest";
import { unusable } from "../../src/store/postgres/connect.js";
import { cli, scratch } from "../support/cli.js";
import { postgresTest as test, usePostgres } from "../support/postgres.js";
import { POSTGRES_BIN, query } from "../support/postgres-server.js";
import { busyTournament, startShared, startWorker } from "./support.js";

const folder = mkdtempSync(join(tmpdir(), "c4arena-tls-"));
afterAll(() => rmSync(folder, { recursive: true }));
beforeEach(() => void vi.stubEnv("HOME", scratch()));
afterEach(() => vi.unstubAllEnvs());

const [OWN, OTHER] = ["own.crt", "other.crt"].map((name) => join(folder, name));

/** The server's certificate is for `localhost`, so 127.0.0.1 is a wrong name for it. */
function withTls() {
  const common = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN=localhost".split(" ");
  for (const name of ["own", "other"])
    execFileSync("openssl", [...common, "-keyout", `${name}.key`, "-out", `${name}.crt`], {
      cwd: folder,
      stdio: "pipe",
    });
  const files = {
    "server.crt": readFileSync(OWN),
    "server.key": readFileSync(join(folder, "own.key")),
    "postgresql.auto.conf": "ssl = on\n",
    "pg_hba.conf": [
      "hostnossl encrypted all all reject",
      "hostssl unencrypted all all reject",
      "host all all all scram-sha-256\n",
    ].join("\n"),
  };
  return { files };
}

const secure = usePostgres(withTls);
const plain = usePostgres();

const IS_ENCRYPTED = "select ssl from pg_stat_ssl where pid = pg_backend_pid()";

/** "tls", "plain", or the message of the refusal. */
async function ours(url) {
  try {
    return (await query(url, IS_ENCRYPTED))[0].ssl ? "tls" : "plain";
  } catch (error) {
    return unusable(url, error).message;
  }
}

function psqls(url) {
  const { stdout } = spawnSync(join(POSTGRES_BIN, "psql"), ["-XAtw", "-c", IS_ENCRYPTED, url], { encoding: "utf8" });
  return { t: "tls", f: "plain" }[stdout.trim()] ?? "refused";
}

async function expectAsPsql(url) {
  const outcome = await ours(url);
  expect(["tls", "plain"].includes(outcome) ? outcome : "refused", `${url}: ${outcome}`).toBe(psqls(url));
  return outcome;
}

const MODES = ["", "disable", "allow", "prefer", "require", "verify-ca", "verify-full"];
const named = (url) => url.replace("127.0.0.1", "localhost");

test("every sslmode and sslrootcert connects exactly when psql does, and encrypts exactly when it does", async () => {
  const either = await secure.newDatabase();
  const urls = [either, named(either), await plain.newDatabase()];
  for (const name of ["encrypted", "unencrypted"]) {
    await query(either, `create database ${name}`);
    urls.push(named(either).replace(/arena_\d+$/, name));
  }
  const outcomes = new Set();
  for (const url of urls)
    for (const mode of MODES)
      for (const root of ["", OWN, OTHER]) {
        const parameters = [mode && `sslmode=${mode}`, root && `sslrootcert=${root}`].filter(Boolean);
        outcomes.add(await expectAsPsql(`${url}?${parameters.join("&")}`));
      }
  expect([...outcomes]).toEqual(expect.arrayContaining(["tls", "plain"]));
});

test("PGSSLMODE, PGSSLROOTCERT and ~/.postgresql/root.crt count as they do for psql", async () => {
  const url = named(await secure.newDatabase());
  vi.stubEnv("PGSSLMODE", "verify-full");
  expect(await expectAsPsql(url)).toMatch(/not trusted/);
  expect(await expectAsPsql(`${url}?sslmode=require`)).toBe("tls");
  mkdirSync(join(process.env.HOME, ".postgresql"));
  copyFileSync(OWN, join(process.env.HOME, ".postgresql", "root.crt"));
  expect(await expectAsPsql(url)).toBe("tls");
  vi.stubEnv("PGSSLROOTCERT", OTHER);
  expect(await expectAsPsql(url)).toMatch(/not trusted/);
});

test("a refusal names its cause", async () => {
  const url = await secure.newDatabase();
  const cases = [
    [`${named(url)}?sslmode=verify-full`, 1, /self.signed certificate.*sslrootcert=FILE/],
    [`${named(url)}?sslrootcert=system`, 1, /self.signed certificate.*sslrootcert=FILE/],
    [`${url}?sslmode=verify-full&sslrootcert=${OWN}`, 1, /host name in the server's certificate/],
    [`${url}?sslmode=require&sslrootcert=missing.crt`, 1, /Cannot read missing.crt, the database's sslrootcert/],
    [`${url}?sslmode=require&sslrootcert=system`, 2, /needs sslmode=verify-full/],
    [`${url}?sslmode=verify-ca`, 2, /needs sslrootcert=FILE/],
    [`${url}?sslmode=on`, 2, /must be one of disable, allow/],
    [`${await plain.newDatabase()}?sslmode=require`, 1, /does not support SSL.*Turn TLS on/],
  ];
  for (const [database, code, message] of cases) {
    const result = await cli(["admin-token", "--database", database]);
    expect(result).toMatchObject({ code, stderr: expect.stringMatching(message) });
    expect(result.stderr).not.toContain("PostgreSQL is running");
  }
});

test("sslrootcert=system takes an authority that Node trusts", async () => {
  const url = `${named(await secure.newDatabase())}?sslrootcert=system`;
  const { stderr } = await cli(["admin-token", "--database", url], { env: { NODE_EXTRA_CA_CERTS: OWN } });
  expect(stderr).toContain("There is no arena");
});

test("with sslmode=require and a self-signed certificate, an arena plays and every connection is encrypted", async () => {
  const url = `${await secure.newDatabase()}?sslmode=require`;
  const arena = await startShared(url);
  await startWorker(url);
  await (await busyTournament(arena, { games: 20 })).expectWhole(arena);
  const connections = "pg_stat_ssl join pg_stat_activity using (pid) where client_addr is not null";
  expect(await query(url, `select distinct ssl from ${connections}`)).toEqual([{ ssl: true }]);
  expect(arena.output.stderr).not.toContain("WARNING");
});
