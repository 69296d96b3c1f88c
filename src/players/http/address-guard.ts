import { isIP, type LookupFunction } from "node:net";
import ipaddr from "ipaddr.js";
import { buildConnector } from "undici";
import { UsageError } from "../../support/errors.js";
import { steadyResolver } from "./resolver.js";

export type Connector = buildConnector.connector;

export const CONNECT_TIMEOUT_MS = 10_000;
/** Node gives up on each of a host's addresses but the last after this long. Its own 250 ms is less than one lost packet. */
const ADDRESS_TIMEOUT_MS = 2500;
export const ADDRESS_REFUSED = "C4ARENA_ADDRESS_REFUSED";

/** ipaddr.js calls much unassigned IPv6 space "unicast", such as `::7f00:1`. Only this block is routed. */
const GLOBAL_IPV6 = ipaddr.parseCIDR("2000::/3");
/** On a network with only IPv6, every IPv4 host has an address in this block, which ends in the host's own. */
const NAT64 = ipaddr.parseCIDR("64:ff9b::/96");

export function isPublicAddress(address: string): boolean {
  if (!isIP(address)) return false;
  const ip = ipaddr.process(address);
  if (ip.kind() === "ipv6" && ip.match(NAT64)) return isPublicAddress(ip.toByteArray().slice(-4).join("."));
  return ip.range() === "unicast" && (ip.kind() === "ipv4" || ip.match(GLOBAL_IPV6));
}

function parseRange(text: string): ReturnType<typeof ipaddr.parseCIDR> {
  const range = isIP(text) ? `${text}/${isIP(text) === 4 ? 32 : 128}` : text;
  if (isIP(range.split("/")[0]) && ipaddr.isValidCIDR(range)) return ipaddr.parseCIDR(range);
  throw new UsageError(`${JSON.stringify(text)} is not an address range. Write one such as 192.168.0.0/16.`);
}

export type AddressGuard = (address: string) => boolean;

/** Lets through public addresses and those in the given CIDR ranges. */
export function addressGuard(allowed: readonly string[]): AddressGuard {
  const ranges = allowed.map(parseRange);
  return (address) => {
    if (!isIP(address)) return false;
    const ip = ipaddr.process(address);
    return isPublicAddress(address) || ranges.some((range) => range[0].kind() === ip.kind() && ip.match(range));
  };
}

const refusal = (): Error => Object.assign(new Error("The address is not public."), { code: ADDRESS_REFUSED });

/** Opens sockets only to addresses that `allows` passes, judging each name anew as it resolves. */
export function guardedConnector(allows: AddressGuard, resolve = steadyResolver()): Connector {
  const guardedLookup: LookupFunction = (hostname, options, callback) =>
    void resolve(hostname, options).then(
      (found) => {
        const passed = found.filter(({ address }) => allows(address));
        if (passed.length === 0) callback(refusal(), []);
        else if (options.all) callback(null, passed);
        else callback(null, passed[0].address, passed[0].family);
      },
      (error) => callback(error, []),
    );
  const connect = buildConnector({
    timeout: CONNECT_TIMEOUT_MS,
    autoSelectFamilyAttemptTimeout: ADDRESS_TIMEOUT_MS,
    lookup: guardedLookup,
  });
  return (options, callback) => {
    // Node skips the lookup for an address literal.
    if (isIP(options.hostname) && !allows(options.hostname)) queueMicrotask(() => callback(refusal(), null));
    else connect(options, callback);
  };
}
