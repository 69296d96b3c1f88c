import type { BotFunction, BotOptions } from "../../bots/create-bot.js";
import type { Reply } from "../../protocol/bot.js";
import type { Evidence } from "../../protocol/evidence.js";
import { DEFAULT_RULES } from "../game/rules.js";
import { readBotSpecs } from "../players/bot-specs.js";
import { commandLineBot } from "../players/command-line-bot.js";
import { BotsDown } from "../players/play-game.js";
import { type OpenPlayer, Players } from "../players/players.js";
import { clockOf } from "../referee/clock.js";
import { wake, wakeTimeOf } from "../referee/wake.js";
import { Relay } from "./connect/relay.js";
import { type ProgramFlags, programOptionsOf } from "./program-options.js";
import { evidenceLines } from "./show-results.js";
import { printable, tell } from "./terminal.js";

/** The most games that keep a process of their own between their requests. */
const MAX_GAMES = 16;

/** A refused reply as the referee should see it: an illegal move as it was made, and else the cause. */
function refusedReply({ termination, body = "", cause }: Evidence, dialect: string | undefined): object {
  try {
    if (dialect === "native" && termination === "illegal-move") return JSON.parse(body);
  } catch {
    // The evidence has only the start of a long reply.
  }
  return { error: cause };
}

/** Starts any bot of the command line, and returns the functions that pass requests on to it. */
export async function relayTo(spec: string, flags: ProgramFlags) {
  const [{ name, endpoint }] = readBotSpecs([commandLineBot(spec)], DEFAULT_RULES);
  const players = new Players({ programs: { ...programOptionsOf(flags), areRelayed: true } });
  const open = (): OpenPlayer => players.open(endpoint, { trusted: true });
  const first = open();
  const { evidence } = await wake(first, { rules: DEFAULT_RULES, clock: clockOf({}), wakeTime: wakeTimeOf() });
  await (evidence ? players : first).close();
  if (evidence) throw new BotsDown([{ name, evidence }]);

  const relay = new Relay(open, MAX_GAMES, (failed) =>
    tell(`${printable(name)} has failed:\n${evidenceLines(failed)}`),
  );
  let requests = 0;
  // The bot may play both colours of a game. The id also goes into a line of JSON as it is.
  const seated = <Request extends { gameId: string; you: number }>(request: Request): Request => ({
    ...request,
    gameId: `${String(request.gameId).replace(/[^\w-]/g, "")}-${Number(request.you)}`,
  });
  const choose: BotFunction = async (request) => {
    const outcome = await relay.answer(++requests, seated(request));
    if (outcome && "reply" in outcome) return outcome.reply;
    if (!outcome || outcome.evidence.termination === "unreachable")
      throw new Error(printable(`${name} gave no reply.`));
    const { info, log } = outcome.failure;
    return { ...refusedReply(outcome.evidence, endpoint.dialect), info, log } as Reply;
  };
  const onEnd: BotOptions["onEnd"] = (notice) => relay.end(seated(notice));
  return { name, choose, onEnd, close: () => players.close() };
}
