import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { type ConnectionOptions, checkServerIdentity, type PeerCertificate } from "node:tls";
import type pg from "pg";
import { InputError, UsageError } from "../../support/errors.js";

const MODES = ["disable", "allow", "prefer", "require", "verify-ca", "verify-full"];

/** Where psql looks for the files that are not named. */
const defaultFolder = (): string =>
  process.platform === "win32" ? join(process.env.APPDATA ?? "", "postgresql") : join(homedir(), ".postgresql");

/** Like psql, and unlike Node, this takes an IP address in the common name of a certificate that lists none. */
const checkHost = (host: string, certificate: PeerCertificate): Error | undefined =>
  !certificate.subjectaltname && certificate.subject?.CN === host ? undefined : checkServerIdentity(host, certificate);

/**
 * The ways to connect that a URL allows, in the order to try them. pg gives `sslmode` and `sslrootcert` meanings of its
 * own, so they are taken out of the URL and read here as psql reads them.
 */
export function connectionAttempts(url: string): pg.ClientConfig[] {
  const [address, query = ""] = url.split(/\?(.*)/s);
  const parameters = new URLSearchParams(query);
  const setting = (name: string) => parameters.get(name) || process.env[`PG${name.toUpperCase()}`] || undefined;
  const file = (name: string, fallback: string): Buffer | undefined => {
    const path = setting(name) ?? join(defaultFolder(), fallback);
    try {
      return setting(name) || existsSync(path) ? readFileSync(path) : undefined;
    } catch (error) {
      throw new InputError(`Cannot read ${path}, the database's ${name} (${(error as NodeJS.ErrnoException).code}).`);
    }
  };

  const trustsSystem = setting("sslrootcert") === "system";
  const mode =
    setting("sslmode") ?? (trustsSystem ? "verify-full" : parameters.get("ssl") === "true" ? "require" : "prefer");
  if (!MODES.includes(mode)) throw new UsageError(`The database's sslmode must be one of ${MODES.join(", ")}.`);
  if (trustsSystem && mode !== "verify-full")
    throw new UsageError("sslrootcert=system needs sslmode=verify-full, since anyone can get a public certificate.");

  const others = query.split("&").filter((parameter) => !parameter.startsWith("ssl"));
  const plain = { connectionString: `${address}?${others.join("&")}`, ssl: false };
  const isUnixSocket = /^(\/|%2f)/i.test(
    parameters.get("host") || /\/\/(?:.*@)?([^/]*)/.exec(address)?.[1] || process.env.PGHOST || "",
  );
  if (mode === "disable" || isUnixSocket) return [plain];

  const ca = trustsSystem ? undefined : file("sslrootcert", "root.crt");
  if (mode === "verify-ca" && !ca)
    throw new UsageError("sslmode=verify-ca needs sslrootcert=FILE, the certificate of the server's authority.");
  const ssl: ConnectionOptions = {
    ca,
    crl: file("sslcrl", "root.crl"),
    cert: file("sslcert", "postgresql.crt"),
    key: file("sslkey", "postgresql.key"),
    passphrase: setting("sslpassword"),
    rejectUnauthorized: mode === "verify-full" || ca !== undefined,
    checkServerIdentity: mode === "verify-full" ? checkHost : () => undefined,
  };
  const encrypted = { ...plain, ssl, sslnegotiation: setting("sslnegotiation") } as pg.ClientConfig;
  if (mode === "allow") return [plain, encrypted];
  return mode === "prefer" ? [encrypted, plain] : [encrypted];
}
