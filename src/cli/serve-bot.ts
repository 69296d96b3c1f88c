import type { BotFunction, BotOptions } from "../../bots/create-bot.js";
import { Position } from "../game/position.js";
import { DEFAULT_RULES } from "../game/rules.js";
import { readBotSpecs } from "../players/bot-specs.js";
import { commandLineBot } from "../players/command-line-bot.js";
import { BotsDown } from "../players/play-game.js";
import { type OpenPlayer, Players } from "../players/players.js";
import { clockOf } from "../referee/clock.js";
import { wake, wakeTimeOf } from "../referee/wake.js";
import { type ProgramFlags, programOptionsOf } from "./program-options.js";
import { evidenceLines } from "./show-results.js";

/** The most games that keep a process of their own between their requests. */
const MAX_GAMES = 16;

/** Starts any bot of the command line, and returns a function that passes requests on to it. */
export async function relayTo(spec: string, flags: ProgramFlags) {
  const [{ name, endpoint }] = readBotSpecs([commandLineBot(spec)], DEFAULT_RULES);
  const players = new Players({ programs: programOptionsOf(flags) });
  const open = (): OpenPlayer => players.open(endpoint, { trusted: true });
  const first = open();
  const { evidence } = await wake(first, { rules: DEFAULT_RULES, clock: clockOf({}), wakeTime: wakeTimeOf() });
  await (evidence ? players : first).close();
  if (evidence) throw new BotsDown([{ name, evidence }]);

  /** The players that wait for their game's next request, oldest first. */
  const waiting = new Map<string, OpenPlayer>();
  const wantsNotice = new WeakSet<OpenPlayer>();
  const take = (key: string): OpenPlayer | undefined => {
    const player = waiting.get(key);
    waiting.delete(key);
    return player;
  };
  const choose: BotFunction = async ({ gameId, you, practice, rules, moves, drawOffered, time }) => {
    const position = Position.after(rules.name, moves);
    const key = `${gameId} ${you}`;
    const player = take(key) ?? open();
    const limitMs = practice ? wakeTimeOf().wakeMs : time.moveMs + time.bankMs;
    // The id is written into the request's JSON as it is.
    const id = String(gameId).replace(/[^\w-]/g, "");
    const answer = await player.move({ ...time, gameId: id, practice, position, drawOffered, limitMs });
    await take(key)?.close();
    if (practice || answer.choice === "forfeit") await player.close();
    else waiting.set(key, player);
    if (waiting.size > MAX_GAMES) await take([...waiting.keys()][0])?.close();
    if (answer.choice === "forfeit") throw new Error(`${name} failed:\n${evidenceLines(answer.evidence)}`);
    if (answer.notifyEnd) wantsNotice.add(player);
    const { choice, offerDraw, comment } = answer;
    const move = typeof choice === "number" ? position.shape.cellAt(choice) : { [choice]: true as const };
    return { ...move, offerDraw, comment } as Awaited<ReturnType<BotFunction>>;
  };
  const onEnd: BotOptions["onEnd"] = async (notice) => {
    const player = take(`${notice.gameId} ${notice.you}`);
    if (player && wantsNotice.has(player)) await player.tell?.(notice, wakeTimeOf().wakeMs);
    await player?.close();
  };
  return { name, choose, onEnd, close: () => players.close() };
}
