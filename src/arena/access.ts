import { hash, randomBytes } from "node:crypto";
import type { StoredBot } from "../store/bots.js";
import type { Store } from "../store/queries.js";
import { Refusal } from "./refusal.js";
import type { Roster } from "./roster.js";

export type Caller = { role: "anyone" } | { role: "owner"; botId: number } | { role: "admin" };

const ADMIN_PREFIX = "c4admin_";
const SIGN_IN_MS = 24 * 3_600_000;

/** Tokens are long and random, so a plain hash protects them, and comparing hashes leaks nothing through timing. */
export const hashOf = (token: string): string => hash("sha256", token);

export const newToken = (prefix = "c4bot_"): string => prefix + randomBytes(24).toString("hex");

/** Replaces the admin token whose hash the database keeps. */
export async function issueAdminToken(store: Store): Promise<string> {
  const token = newToken(ADMIN_PREFIX);
  await store.write.setSetting("adminTokenHash", hashOf(token));
  return token;
}

export const mayManage = (caller: Caller, bot: Pick<StoredBot, "id">): boolean =>
  caller.role === "admin" || (caller.role === "owner" && caller.botId === bot.id);

/** Refuses unless `allowed`: with 401 if no token came, else with 403. */
export function demand(caller: Caller, allowed: boolean, who: string): void {
  if (allowed) return;
  if (caller.role === "anyone")
    throw new Refusal(401, `This is for ${who}. Send the token as "Authorization: Bearer".`);
  throw new Refusal(403, `This is for ${who}.`);
}

/** Identifies callers by their tokens, and checks invitation codes. */
export class Access {
  /** The admin tokens that last only as long as this process: the host's own, and that of the sign-in link. */
  private readonly adminHashes = new Set<string>();
  private signIn: { codeHash: string; until: number } | undefined;

  constructor(
    private readonly store: Store,
    private readonly roster: Roster,
    adminToken: string | undefined,
  ) {
    if (adminToken) this.adminHashes.add(hashOf(adminToken));
  }

  async identify(token: string | undefined): Promise<Caller> {
    if (token === undefined) return { role: "anyone" };
    const tokenHash = hashOf(token);
    const bot = this.roster.withToken(tokenHash);
    if (bot) return { role: "owner", botId: bot.id };
    // The stored hash is read each time, since `c4arena admin-token` replaces it from another process.
    const isAdmin =
      this.adminHashes.has(tokenHash) ||
      (token.startsWith(ADMIN_PREFIX) && tokenHash === (await this.store.read.getSetting("adminTokenHash")));
    if (!isAdmin)
      throw new Refusal(401, "This arena does not know that token. It may have been replaced by a newer one.");
    return { role: "admin" };
  }

  /** A code for the link that `serve` prints on a terminal. It works once. */
  issueSignInCode(): string {
    const code = newToken("");
    this.signIn = { codeHash: hashOf(code), until: Date.now() + SIGN_IN_MS };
    return code;
  }

  /** Trades the sign-in code for an admin token. */
  redeem(code: string): string {
    if (hashOf(code) !== this.signIn?.codeHash || Date.now() > this.signIn.until) {
      throw new Refusal(401, "This link has been used or has expired. For a token, run: c4arena admin-token");
    }
    this.signIn = undefined;
    const token = newToken(ADMIN_PREFIX);
    this.adminHashes.add(hashOf(token));
    return token;
  }

  async needsInvitation(): Promise<boolean> {
    return Boolean(await this.store.read.getSetting("invitationHash"));
  }

  setInvitation(code: string | null): Promise<void> {
    return this.store.write.setSetting("invitationHash", code ? hashOf(code.trim()) : "");
  }

  /**
   * The host's code takes effect when it is new. The same one at a later start leaves the admin's change alone.
   * Returns whether the code is in force.
   */
  async applyInvitationOption(code: string): Promise<boolean> {
    const { read, write } = this.store;
    const codeHash = hashOf(code.trim());
    await write.applyOption("invitationHash", "invitationOptionHash", codeHash);
    return codeHash === (await read.getSetting("invitationHash"));
  }

  async checkInvitation(caller: Caller, code: string | undefined): Promise<void> {
    const wanted = await this.store.read.getSetting("invitationHash");
    if (!wanted || caller.role === "admin" || (code !== undefined && hashOf(code.trim()) === wanted)) return;
    const why = code ? "That is not this arena's invitation code" : "This arena takes bots by invitation";
    throw new Refusal(403, `${why}. Ask its host for the code, and send it as "invitation".`);
  }
}
