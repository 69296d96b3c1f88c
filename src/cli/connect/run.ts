import type { WebSocket } from "ws";
import type { Submitted } from "../../../protocol/api.js";
import type { ArenaFrame, BotFrame } from "../../../protocol/frames.js";
import type { Clock } from "../../../protocol/record.js";
import { warningsOf } from "../../arena/warnings.js";
import { DEFAULT_RULES } from "../../game/rules.js";
import { readBotSpecs } from "../../players/bot-specs.js";
import { commandLineBot } from "../../players/command-line-bot.js";
import { type OpenPlayer, Players } from "../../players/players.js";
import { wake, wakeTimeOf } from "../../referee/wake.js";
import { InputError } from "../../support/errors.js";
import { arenaClient } from "../arena-client.js";
import { interruption } from "../interrupt.js";
import { evidenceLines } from "../show-results.js";
import { printable, tell } from "../terminal.js";
import { stayConnected } from "./dial.js";
import { type EntryFlags, enter, ownedBot } from "./enter.js";
import { Relay } from "./relay.js";
import { showNews } from "./show-news.js";

export interface ConnectFlags extends EntryFlags {
  memory?: number;
}

/**
 * Tries the bot here first, in every seat, so that a fault costs no name and a slow start costs no game. Returns the
 * time of a reply that was too slow for the clock twice, since the first may only have started the bot.
 */
async function warmUp(
  open: () => OpenPlayer,
  seats: number,
  rulesSets: string[],
  clock: Clock,
  signal: AbortSignal,
): Promise<number> {
  const terms = { clock, wakeTime: { ...wakeTimeOf(), retryMs: 1000 } };
  async function practise(rules: string, count: number): Promise<number> {
    const players = Array.from({ length: count }, open);
    const wakes = await Promise.all(
      players.map((player) => wake(player, { ...terms, rules }, signal).finally(player.close)),
    );
    const evidence = wakes.find((each) => each.evidence)?.evidence;
    if (evidence) throw new InputError(`The bot failed a practice request on ${rules}.\n${evidenceLines(evidence)}`);
    return Math.min(...wakes.map(({ elapsedMs }) => elapsedMs));
  }
  let slowestMs = 0;
  for (const rules of rulesSets) {
    const firstMs = await practise(rules, seats);
    if (firstMs > clock.moveMs && slowestMs <= clock.moveMs) slowestMs = Math.min(firstMs, await practise(rules, 1));
  }
  return slowestMs;
}

async function play(
  relay: Relay,
  server: string,
  { bot: { name }, token }: Submitted,
  signal: AbortSignal,
): Promise<void> {
  let socket: WebSocket | undefined;
  let lastDrop: string | undefined;
  const failure = new AbortController();
  const send = (to: WebSocket | undefined, frame: BotFrame): void => to?.send(JSON.stringify(frame), () => {});

  async function take(from: WebSocket, frame: ArenaFrame): Promise<void> {
    if ("news" in frame) return showNews(name, frame.news);
    if (!("id" in frame)) return relay.end(frame.request);
    const outcome = await relay.answer(frame.id, frame.request);
    // If this socket has closed, the request comes again on the next one.
    if (outcome) send(from, { id: frame.id, ...("reply" in outcome ? outcome : outcome.failure) });
  }

  signal.addEventListener("abort", () => {
    if (socket) tell("Stopping once the games in play have ended. Another Ctrl-C stops now, and forfeits them.");
    send(socket, { leave: true });
  });
  await stayConnected({
    server,
    name,
    token,
    signal: AbortSignal.any([signal, failure.signal]),
    onOpen(opened) {
      socket = opened;
      lastDrop = undefined;
      if (signal.aborted) send(opened, { leave: true });
      opened.on("message", async (data) => {
        try {
          await take(opened, JSON.parse(String(data)));
        } catch (error) {
          failure.abort(error);
          opened.terminate();
        }
      });
    },
    onDrop(cause) {
      if (cause !== lastDrop) tell(printable(`Not connected. ${cause} Trying again.`));
      socket = undefined;
      lastDrop = cause;
    },
  });
  failure.signal.throwIfAborted();
}

/** Enters a bot in an arena, and plays its games until Ctrl-C or SIGTERM. */
export async function connect(name: string, spec: string, { memory, ...flags }: ConnectFlags): Promise<void> {
  const owned = await ownedBot(name, flags);
  const entered = flags.rules ?? owned?.bot.rules ?? [];
  const rulesSets = entered.length > 0 ? entered : [DEFAULT_RULES];
  const seats = flags.concurrency ?? owned?.bot.concurrency ?? 1;
  const [[{ endpoint }]] = rulesSets.map((rules) => readBotSpecs([commandLineBot(spec)], rules, seats));
  const { clock } = await arenaClient({ server: flags.server }).arena();
  const signal = interruption();
  // A wait for a core would be on the arena's clock, so every seat may think at once.
  const players = new Players({ programs: { jobs: seats, memoryBytes: memory, areRelayed: true } });
  const open = (): OpenPlayer => players.open(endpoint, { trusted: true });
  const stopWarmUp = (): void => void players.close();
  try {
    signal.addEventListener("abort", stopWarmUp);
    const replyMs = await warmUp(open, seats, rulesSets, clock, signal);
    signal.removeEventListener("abort", stopWarmUp);
    const { before, file, ...entry } = await enter(name, null, flags, owned);
    const { bot } = entry;
    if (!file) tell(`Its token is ${printable(entry.token)}`);
    else if (!before) tell(printable(`${bot.name} is submitted. Its token is kept in ${file}`));
    if (before?.url) tell("The arena no longer calls its URL. To go back to that, use c4arena submit.");
    if (bot.status === "paused") tell("It is paused, and gets no games until it is resumed on its page.");
    for (const warning of [...(bot.warnings ?? []), ...warningsOf({ gamesPerDay: null }, replyMs, clock)])
      tell(printable(`Warning: ${warning}`));
    const boards = bot.rules.join("  ") || "no leaderboard";
    tell(printable(`Connecting ${bot.name}, version ${bot.version}, for ${boards}. Ctrl-C stops it.`));
    const relay = new Relay(open, seats, (evidence) => tell(`The bot has failed:\n${evidenceLines(evidence)}`));
    await play(relay, flags.server, entry, signal);
  } catch (error) {
    if (!signal.aborted) throw error;
  } finally {
    await players.close();
  }
}
