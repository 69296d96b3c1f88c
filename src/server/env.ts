import type { HttpBindings } from "@hono/node-server";
import type { Caller } from "../arena/access.js";

export interface ServerEnv {
  Bindings: HttpBindings;
  Variables: {
    caller: Caller;
    /** What rate limits count by: the client's address, or its network under IPv6. */
    client: string;
    /** The arena's address as this visitor knows it. */
    origin: () => string;
  };
}
