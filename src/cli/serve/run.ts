import { once } from "node:events";
import type { Arena } from "../../arena/arena.js";
import type { ServeOptions } from "../../server/serve.js";
import { MIN_TABLE_BYTES, useTable } from "../../solver/table.js";
import { openStore } from "../../store/open-store.js";
import { UsageError } from "../../support/errors.js";
import { interruption } from "../interrupt.js";
import { createLog } from "../log.js";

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
  title?: string;
  welcome?: string;
  /** From C4ARENA_ADMIN_TOKEN. It has no flag, because other users of the machine can read a command line. */
  adminToken?: string | undefined;
  trustProxy?: boolean;
  logLevel: string;
}

const STOPPING = "Stopping. Games in play are abandoned, and nobody forfeits.";

function announce(url: string, arena: Arena): void {
  console.log(`The arena is open at ${url}`);
  // The link is shown only on a terminal, so that it does not end up in a log.
  if (process.stdout.isTTY)
    console.log(`Sign in as the admin, once: ${url}/sign-in?code=${arena.access.issueSignInCode()}`);
}

async function runInFolder(folder: string, options: ServeOptions, signal: AbortSignal): Promise<void> {
  const [store, { serve }] = await Promise.all([
    openStore({ folder, role: "owner" }, { readers: true }),
    import("../../server/serve.js"),
  ]);
  try {
    const { url, arena, close } = await serve(store, options);
    announce(url, arena);
    if (!signal.aborted) await once(signal, "abort");
    await close();
  } finally {
    await store.close();
  }
}

/** Serves an arena until Ctrl-C or SIGTERM. */
export async function runArena(flags: ServeFlags, port: number): Promise<void> {
  const { arenaChangeSchema } = await import("../../../protocol/api.js");
  const { data: words, error } = arenaChangeSchema.safeParse({ title: flags.title, welcome: flags.welcome });
  if (error) throw new UsageError(`--${error.issues[0].path.join()} ${error.issues[0].message}.`);
  // This thread only looks openings up in the book.
  useTable(new ArrayBuffer(MIN_TABLE_BYTES));
  const signal = interruption();
  const log = await createLog(flags.logLevel);
  const options = {
    ...flags,
    title: words.title ?? undefined,
    welcome: words.welcome ?? undefined,
    moveMs: flags.moveTime,
    bankMs: flags.bank,
    wakeMs: flags.wakeTime,
    port,
    log,
  };
  signal.addEventListener("abort", () => log.info(STOPPING));
  if (!flags.database) return runInFolder(flags.data, options, signal);
  const { serveShared } = await import("../../server/serve-shared.js");
  await serveShared({
    ...options,
    url: flags.database,
    leaseMs: flags.lease,
    signal,
    onOpen: announce,
    onStandby: (url) => console.log(`Standing by at ${url} to take over from the serve that leads this arena.`),
  });
}
