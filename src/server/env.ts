import type { HttpBindings } from "@hono/node-server";
import type { Caller } from "../arena/access.js";
import type { Receipt } from "./pages/receipts.js";

/** A token that a browser holds, and whose it is. */
export interface SignIn {
  token: string;
  caller: Caller;
}

export interface ServerEnv {
  Bindings: HttpBindings;
  Variables: {
    caller: Caller;
    /** What rate limits count by: the client's address, or its network under IPv6. */
    client: string;
    /** The arena's address as this visitor knows it. */
    origin: () => string;
    // Only the pages have the rest.
    browser: string | undefined;
    /** The browser's tokens that work, newest first. */
    signIns: SignIn[];
    /** Whether it also holds one that no longer does. */
    hasOldToken: boolean;
    /** While a form is posted: the receipt that it will leave. */
    posting: Receipt | undefined;
    /** The receipt that the page's address names. */
    receipt: Receipt | undefined;
  };
}
