import { ARENA_LIMITS } from "../../../protocol/arena-limits.js";
import type { Caps } from "../../arena/caps.js";
import { Refusal } from "../../arena/refusal.js";
import { Pool } from "../../shares/pool.js";
import type { Outcome } from "./drawing.js";

/** What a receipt is taken to hold beside its text. */
const RECEIPT_BYTES = 1024;

export interface Receipt {
  id: string;
  client: string;
  /** The browser that posted the form. No other sees the receipt. */
  browser?: string;
  /** The form came without that browser's cookie, so a request without any may see the receipt too. */
  cookieless?: boolean;
  /** The path that the form was posted to. */
  action: string;
  outcome: Outcome;
  /** Where the form led, if it was carried out. */
  location?: string | undefined;
}

interface Kept {
  receipt: Receipt;
  bytes: number;
  expiry: NodeJS.Timeout;
}

/** What came of the latest forms, in memory that the clients share. A client can push out only its own receipts. */
export class Receipts {
  private readonly pool: Pool;
  private readonly byId = new Map<string, Kept>();
  /** Each client's receipts, oldest first. */
  private readonly byClient = new Map<string, Set<Receipt>>();

  constructor(
    private readonly caps: Pick<Caps, "bite">,
    bytes: number = ARENA_LIMITS.receiptBytes,
  ) {
    this.pool = new Pool(bytes);
  }

  get(id: string): Receipt | undefined {
    return this.byId.get(id)?.receipt;
  }

  /** Drops the client's oldest receipts until it is within its share. Tokens go last: they cannot be typed again. */
  makeRoom(client: string): void {
    for (const withTokens of [false, true]) {
      for (const { id, outcome } of this.byClient.get(client) ?? []) {
        if (this.pool.allows(client)) return;
        if (withTokens || !outcome.token) this.drop(id);
      }
    }
    if (this.pool.allows(client)) return;
    this.caps.bite("memory", { client });
    throw new Refusal(429, "The arena has no room for another form just now. Go back, and send it again later.");
  }

  /** Call `makeRoom` before the form is carried out, since by now it is too late to refuse. */
  put(receipt: Receipt): void {
    const { id, client } = receipt;
    this.drop(id);
    const bytes = RECEIPT_BYTES + 2 * JSON.stringify(receipt).length;
    this.pool.take(client, bytes);
    this.byId.set(id, { receipt, bytes, expiry: setTimeout(() => this.drop(id), ARENA_LIMITS.receiptMs).unref() });
    this.byClient.set(client, (this.byClient.get(client) ?? new Set<Receipt>()).add(receipt));
  }

  private drop(id: string): void {
    const kept = this.byId.get(id);
    if (!kept) return;
    const { client } = kept.receipt;
    clearTimeout(kept.expiry);
    this.pool.take(client, -kept.bytes);
    this.byId.delete(id);
    this.byClient.get(client)?.delete(kept.receipt);
    if (this.byClient.get(client)?.size === 0) this.byClient.delete(client);
  }
}
