import { isIP } from "node:net";
import ipaddr from "ipaddr.js";

/**
 * Proxies write `1.2.3.4`, `1.2.3.4:80`, `2001:db8::1` or `[2001:db8::1]:80`, and some leave out the brackets or the
 * port.
 */
const addressIn = (entry: string): string | undefined =>
  [entry, entry.replace(/:\d+$/, "")].map((text) => text.replace(/^\[(.*)\]$/, "$1")).find(isIP);

/**
 * What a client is counted as. Behind a trusted proxy that is the last entry of X-Forwarded-For, which the proxy
 * added; the client can forge the entries before it. An IPv6 client is counted by its /64, since it owns all of it.
 */
export function clientKey(peer: string | undefined, forwardedFor: string | undefined, trustProxy: boolean): string {
  const forwarded = trustProxy ? forwardedFor?.split(",").at(-1)?.trim() : undefined;
  const address = (forwarded && addressIn(forwarded)) || peer;
  if (!address || !ipaddr.isValid(address)) return "unknown";
  const ip = ipaddr.process(address);
  return ip.kind() === "ipv4" ? ip.toString() : ip.toByteArray().slice(0, 8).join(".");
}
