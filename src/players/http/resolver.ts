import type { LookupAddress, LookupOptions } from "node:dns";
import { lookup } from "node:dns/promises";

export type Resolver = (hostname: string, options: LookupOptions) => Promise<LookupAddress[]>;

const PATIENCE_MS = 1000;
const MAX_NAMES = 20_000;

const systemResolver: Resolver = (hostname, options) => lookup(hostname, { ...options, all: true });

/**
 * Node resolves only two names at a time, so a few that never answer could make every other bot unreachable. When a
 * lookup is slow or fails temporarily, this resolver uses the last addresses that the name had.
 */
export function steadyResolver(resolve = systemResolver): Resolver {
  const known = new Map<string, LookupAddress[]>();
  const pending = new Map<string, Promise<LookupAddress[]>>();

  async function ask(hostname: string, options: LookupOptions): Promise<LookupAddress[]> {
    try {
      const found = await resolve(hostname, options);
      // Delete and set again, so that the first key is the name that has gone unused for longest.
      known.delete(hostname);
      if (known.set(hostname, found).size > MAX_NAMES) known.delete(known.keys().next().value as string);
      return found;
    } catch (error) {
      const last = (error as NodeJS.ErrnoException).code === "ENOTFOUND" ? undefined : known.get(hostname);
      if (last) return last;
      throw error;
    } finally {
      pending.delete(hostname);
    }
  }

  return (hostname, options) => {
    const answer = pending.get(hostname) ?? ask(hostname, options);
    pending.set(hostname, answer);
    const last = known.get(hostname);
    if (!last) return answer;
    return new Promise((settle, fail) => {
      const timer = setTimeout(settle, PATIENCE_MS, last);
      answer.then(settle, fail).finally(() => clearTimeout(timer));
    });
  };
}
