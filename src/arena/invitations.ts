import { randomInt } from "node:crypto";
import { ARENA_LIMITS } from "../../protocol/arena-limits.js";
import type { Invitation, InvitationList, InvitationRequest } from "../../protocol/invitations.js";
import type { StoredInvitation } from "../store/invitations.js";
import { oneAtATime } from "../support/one-at-a-time.js";
import { type Caller, demand } from "./access.js";
import type { Context } from "./context.js";
import { storedFor } from "./known-people.js";
import { Refusal } from "./refusal.js";

/** Codes are copied from paper, so they have no characters that look alike. Sixteen of these make 79 bits. */
const ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789";
const CODE = /^[a-z2-9]{4}(-[a-z2-9]{4}){3}$/;

const newCode = (): string =>
  Array.from({ length: 19 }, (_, at) => (at % 5 === 4 ? "-" : ALPHABET[randomInt(ALPHABET.length)])).join("");

/** Single-use codes, each with a label that says whose it is. Only the admin sees them. */
export class Invitations {
  private readonly inTurn = oneAtATime();

  constructor(private readonly context: Context) {}

  async list(caller: Caller): Promise<InvitationList> {
    demand(caller, caller.role === "admin", "the admin");
    return this.shown(await this.context.store.read.listInvitations());
  }

  /** The same list again gives the same codes, so a class list can grow. Two rows with one label get one code each. */
  add(caller: Caller, { labels, columns, rows }: InvitationRequest): Promise<InvitationList> {
    demand(caller, caller.role === "admin", "the admin");
    const { store, log } = this.context;
    return this.inTurn(async () => {
      const stored = await store.read.listInvitations();
      const listed = labels.map((label, at) => ({
        label,
        cells: columns?.map((heading, column): [string, string] => [heading, rows?.[at][column] ?? ""]),
      }));
      const known = storedFor(listed, stored);
      const total = stored.length + known.filter((each) => !each).length;
      const list = 1 + Math.max(0, ...stored.map((each) => each.list));
      const invitations = listed.map(({ label, cells }, at) => ({
        code: known[at]?.code ?? newCode(),
        label,
        cells: cells ?? known[at]?.cells ?? [],
        list,
      }));
      if (total > ARENA_LIMITS.invitations)
        throw new Refusal(
          400,
          `An arena keeps ${ARENA_LIMITS.invitations} invitations, and these would make ${total}.`,
        );
      await store.write.putInvitations(invitations);
      log.info({ added: total - stored.length }, "The admin made invitations.");
      return this.shown(invitations);
    });
  }

  /** A bot that has used it stays. Inviting its label again gives a new code. */
  async revoke(caller: Caller, code: string): Promise<Invitation> {
    demand(caller, caller.role === "admin", "the admin");
    const found = await this.find(code);
    if (!found) throw new Refusal(404, "There is no such invitation.");
    await this.inTurn(() => this.context.store.write.removeInvitation(found.code));
    return this.shown([found]).invitations[0];
  }

  /** Refuses a submission that lacks the code that it needs. Returns its invitation, if it has a single-use one. */
  async admit(caller: Caller, code: string | undefined): Promise<StoredInvitation | undefined> {
    const found = code === undefined ? undefined : await this.find(code);
    if (!found) await this.context.access.checkInvitation(caller, code);
    return found;
  }

  checkUnused(invitation: StoredInvitation): void {
    if (this.shown([invitation]).invitations[0].bot === null) return;
    throw new Refusal(
      403,
      "That invitation has been used. Change your bot with its token, or ask the host for another.",
    );
  }

  private async find(typed: string): Promise<StoredInvitation | undefined> {
    const code = typed.trim().toLowerCase();
    return CODE.test(code) ? (await this.context.store.read.listInvitations(code))[0] : undefined;
  }

  /** A bot that lost its name because it never connected has given its code back. */
  private shown(invitations: StoredInvitation[]): InvitationList {
    const bots = new Map(this.context.roster.all.map(({ invitation, name }) => [invitation, name]));
    return { invitations: invitations.map(({ label, code }) => ({ label, code, bot: bots.get(code) ?? null })) };
  }
}
