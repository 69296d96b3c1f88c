import { hash } from "node:crypto";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { nameKey } from "../../../protocol/names.js";

const configFolder = (): string =>
  process.env.XDG_CONFIG_HOME || (process.platform === "win32" && process.env.APPDATA) || join(homedir(), ".config");

/** Each token has a file of its own, so that commands which run side by side lose none. */
function fileOf(server: string, name: string): string {
  const address = URL.canParse(server) ? new URL(server) : undefined;
  const key = `${address?.origin}${address?.pathname.replace(/\/+$/, "")} ${nameKey(name)}`;
  return join(configFolder(), "c4arena", "tokens", hash("sha256", key).slice(0, 32));
}

/** The token that this user last had for a bot in an arena. */
export function keptToken(server: string, name: string): string | undefined {
  try {
    return /^c4bot_\w+/.exec(readFileSync(fileOf(server, name), "utf8"))?.[0];
  } catch {
    return undefined;
  }
}

/** Returns the file's path. Only this user can read it. */
export function keepToken(server: string, name: string, token: string): string {
  const file = fileOf(server, name);
  if (keptToken(server, name) === token) return file;
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  // The mode applies only to a new file.
  rmSync(file, { force: true });
  writeFileSync(file, `${token} ${new URL(server).host} ${name}\n`, { mode: 0o600, flush: true });
  return file;
}
