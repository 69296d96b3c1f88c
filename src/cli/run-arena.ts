import { once } from "node:events";
import { openStore } from "../app/open-store.js";
import { interruption } from "./interrupt.js";
import { createLog } from "./log.js";

export interface ServeFlags {
  port?: number;
  host: string;
  data: string;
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

/** Serves an arena until Ctrl-C or SIGTERM. */
export async function runArena(flags: ServeFlags, port: number): Promise<void> {
  const signal = interruption();
  const [store, { serve }, log] = await Promise.all([
    openStore({ folder: flags.data, role: "owner" }, { readers: true }),
    import("../server/serve.js"),
    createLog(flags.logLevel),
  ]);
  try {
    const clock = { moveMs: flags.moveTime, bankMs: flags.bank, wakeMs: flags.wakeTime };
    const { url, arena, close } = await serve(store, {
      ...flags,
      ...clock,
      port,
      log,
      adminToken: process.env.C4ARENA_ADMIN_TOKEN,
    });
    process.stdout.write(`The arena is open at ${url}\n`);
    if (process.stdout.isTTY) {
      process.stdout.write(`Sign in as the admin, once: ${url}/sign-in?code=${arena.access.issueSignInCode()}\n`);
    }
    if (!signal.aborted) await once(signal, "abort");
    log.info("Stopping. Games in play are abandoned, and nobody forfeits.");
    await close();
  } finally {
    await store.close();
  }
}
