import { once } from "node:events";
import { openStore } from "../app/open-store.js";
import type { Arena } from "../app/service/arena.js";
import type { ServeOptions } from "../server/serve.js";
import { interruption } from "./interrupt.js";
import { createLog } from "./log.js";

export interface ServeFlags {
  port?: number;
  host: string;
  data: string;
  database?: string;
  lease?: number;
  allowBots?: string[];
  ladder: boolean;
  analysis: boolean;
  moveTime?: number;
  bank?: number;
  wakeTime?: number;
  gamesPerDay?: number;
  maxBots?: number;
  invitation?: string;
  trustProxy?: boolean;
  logLevel: string;
}

const STOPPING = "Stopping. Games in play are abandoned, and nobody forfeits.";

async function optionsOf(flags: ServeFlags, port: number): Promise<ServeOptions> {
  const clock = { moveMs: flags.moveTime, bankMs: flags.bank, wakeMs: flags.wakeTime };
  const log = await createLog(flags.logLevel);
  return { ...flags, ...clock, port, log, adminToken: process.env.C4ARENA_ADMIN_TOKEN };
}

function announce(url: string, arena: Arena): void {
  process.stdout.write(`The arena is open at ${url}\n`);
  if (process.stdout.isTTY) {
    process.stdout.write(`Sign in as the admin, once: ${url}/sign-in?code=${arena.access.issueSignInCode()}\n`);
  }
}

async function runInFolder(flags: ServeFlags, port: number, signal: AbortSignal): Promise<void> {
  const [store, { serve }, options] = await Promise.all([
    openStore({ folder: flags.data, role: "owner" }, { readers: true }),
    import("../server/serve.js"),
    optionsOf(flags, port),
  ]);
  try {
    const { url, arena, close } = await serve(store, options);
    announce(url, arena);
    if (!signal.aborted) await once(signal, "abort");
    options.log.info(STOPPING);
    await close();
  } finally {
    await store.close();
  }
}

async function runShared(database: string, flags: ServeFlags, port: number, signal: AbortSignal): Promise<void> {
  const [{ serveShared }, options] = await Promise.all([import("../server/serve-shared.js"), optionsOf(flags, port)]);
  signal.addEventListener("abort", () => options.log.info(STOPPING));
  await serveShared({
    ...options,
    url: database,
    leaseMs: flags.lease,
    signal,
    onOpen: announce,
    onStandby: (url) =>
      process.stdout.write(`Standing by at ${url} to take over from the serve that leads this arena.\n`),
  });
}

/** Serves an arena until Ctrl-C or SIGTERM. */
export function runArena(flags: ServeFlags, port: number): Promise<void> {
  const signal = interruption();
  return flags.database ? runShared(flags.database, flags, port, signal) : runInFolder(flags, port, signal);
}
