import type { EndRequest } from "../../../protocol/bot.js";
import { MAX_FRAME_BYTES } from "../../../protocol/frames.js";
import { botFault, defineFaults, evidenceOf, Fault, tooSlow } from "../../referee/faults.js";
import { type Answer, type Decision, forfeit, type Player, type Question } from "../../referee/player.js";
import { readReply } from "../../referee/reply.js";
import { readThought } from "../../referee/thought.js";
import { native } from "../dialects/native.js";
import type { Channel, Exchange } from "./channel.js";

const FRAME_FIX = 'Answer with a text frame such as {"id":7,"reply":{"column":3}}, with the id of the request.';
const SEE_ERROR = "Its own account of the failure is in the reply.";

const socketFault = defineFaults({
  timeout: { "no-id": FRAME_FIX },
  "illegal-move": { "bot-illegal": SEE_ERROR },
  "invalid-reply": { "not-json": FRAME_FIX, "no-reply": FRAME_FIX, "bot-failed": SEE_ERROR },
  unreachable: {
    "not-connected": "Start it with: c4arena connect NAME BOT --server URL",
    disconnected: "Reconnect at once after a drop, and the open requests are sent again.",
    "bot-down": SEE_ERROR,
  },
});

export const NOT_CONNECTED = evidenceOf(socketFault("not-connected", "The bot is not connected."), {
  request: "",
  elapsedMs: 0,
});

/** Thrown in place of a game's first request to a bot that is not there. That game is not played. */
export class Away extends Error {
  constructor(readonly address: string) {
    super("A bot was away when its game was to start.");
  }
}

function verdictOn({ frame, problem, text, elapsedMs }: Exchange, question: Question): Decision | Fault {
  if (problem === "dropped") return socketFault("disconnected", "The socket closed, and the bot was not back in time.");
  if (problem === "too-large") return botFault("too-large", `The frame is over ${MAX_FRAME_BYTES} bytes.`);
  if (problem === "not-json") return socketFault("not-json", "The frame is not JSON.");
  if (!frame)
    return text ? socketFault("no-id", "No frame with the request's id came in time.") : tooSlow(question.limitMs);
  if ("reply" in frame) return readReply(frame.reply, question, elapsedMs);
  if (typeof frame.error !== "string") return socketFault("no-reply", 'The frame has no "reply".');
  if (frame.termination === "illegal-move") return socketFault("bot-illegal", "The bot chose an illegal move.");
  if (frame.termination === "unreachable") return socketFault("bot-down", "The bot behind the socket is down.");
  return socketFault("bot-failed", "The bot has failed to find a move.");
}

/** A bot that has connected to this process. */
export class SocketPlayer implements Player {
  private gameId: string | undefined;
  private release: (() => void) | undefined;
  private stop = (): void => {};
  private readonly onAbort = (): void => this.stop();

  constructor(
    private readonly channel: Channel,
    private readonly signal: AbortSignal,
  ) {
    signal.addEventListener("abort", this.onAbort);
  }

  async move(question: Question): Promise<Answer> {
    const { channel, signal } = this;
    if (question.practice) {
      if (!(await channel.comesBack(question.limitMs, signal))) return forfeit(NOT_CONNECTED);
    } else if (question.gameId !== this.gameId) {
      if (!(await channel.isPresent(signal))) throw new Away(channel.address);
      this.gameId = question.gameId;
      this.release ??= channel.hold();
    }
    signal.throwIfAborted();
    const request = String(native.encode(question));
    const asked = channel.ask(request, question.limitMs);
    this.stop = asked.stop;
    question.onClock?.();
    const exchange = await asked.exchange;
    signal.throwIfAborted();
    const verdict = verdictOn(exchange, question);
    if (!(verdict instanceof Fault)) {
      channel.judge();
      return verdict;
    }
    const { frame, text, elapsedMs } = exchange;
    const evidence = evidenceOf(verdict, {
      request,
      body: typeof frame?.error === "string" ? frame.error : text,
      elapsedMs,
    });
    if (question.practice) channel.judge(evidence);
    return forfeit(evidence, verdict.thought ?? (frame && readThought(frame)));
  }

  async tell(notice: EndRequest): Promise<boolean> {
    this.channel.link?.send(JSON.stringify({ request: notice }));
    return true;
  }

  async close(): Promise<void> {
    this.signal.removeEventListener("abort", this.onAbort);
    this.release?.();
  }
}
