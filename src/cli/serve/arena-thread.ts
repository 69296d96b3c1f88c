import { once } from "node:events";
import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import type { Arena } from "../../arena/arena.js";
import type { ServeOptions } from "../../server/serve.js";
import { openStore } from "../../store/open-store.js";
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
  /** From C4ARENA_ADMIN_TOKEN. It is no flag, since other users of the machine can read those. */
  adminToken?: string | undefined;
  trustProxy?: boolean;
  logLevel: string;
}

export interface ArenaThreadData {
  flags: ServeFlags;
  port: number;
  /** Whether a person reads stdout, who may be shown the admin's link. */
  offersSignIn: boolean;
}

/** What this thread sends. The one message that it takes stops it. */
export interface Output {
  to: "stdout" | "log";
  line: string;
}

const STOPPING = "Stopping. Games in play are abandoned, and nobody forfeits.";

const { flags, port, offersSignIn } = workerData as ArenaThreadData;
const parent = parentPort as MessagePort;
const send = (output: Output): void => parent.postMessage(output);
const print = (text: string): void => send({ to: "stdout", line: `${text}\n` });

async function readOptions(): Promise<ServeOptions> {
  const clock = { moveMs: flags.moveTime, bankMs: flags.bank, wakeMs: flags.wakeTime };
  const log = await createLog(flags.logLevel, { write: (line) => send({ to: "log", line }) });
  return { ...flags, ...clock, port, log };
}

function announce(url: string, arena: Arena): void {
  print(`The arena is open at ${url}`);
  if (offersSignIn) print(`Sign in as the admin, once: ${url}/sign-in?code=${arena.access.issueSignInCode()}`);
}

async function runInFolder(signal: AbortSignal): Promise<void> {
  const [store, { serve }, options] = await Promise.all([
    openStore({ folder: flags.data, role: "owner" }, { readers: true }),
    import("../../server/serve.js"),
    readOptions(),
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

async function runShared(database: string, signal: AbortSignal): Promise<void> {
  const [{ serveShared }, options] = await Promise.all([import("../../server/serve-shared.js"), readOptions()]);
  signal.addEventListener("abort", () => options.log.info(STOPPING));
  await serveShared({
    ...options,
    url: database,
    leaseMs: flags.lease,
    signal,
    onOpen: announce,
    onStandby: (url) => print(`Standing by at ${url} to take over from the serve that leads this arena.`),
  });
}

const stopping = new AbortController();
parent.once("message", () => stopping.abort());
await (flags.database ? runShared(flags.database, stopping.signal) : runInFolder(stopping.signal));
