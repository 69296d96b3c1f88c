import type { Thought } from "../../protocol/bot.js";
import type { Evidence } from "../../protocol/evidence.js";
import type { Forfeit } from "../game/types.js";

/** A bot's failure. `cause` never quotes the reply or the URL, which not every reader may see. */
export class Fault {
  /** What the refused reply said beside its move. */
  thought: Thought | undefined;

  constructor(
    readonly termination: Forfeit,
    readonly code: string,
    readonly cause: string,
    readonly fix: string,
  ) {}
}

/** Takes the usual fix for each code, grouped by how the game ends. Returns a function that makes those faults. */
export function defineFaults<Fixes extends { [Ending in Forfeit]?: Record<string, string> }>(fixes: Fixes) {
  return (
    code: { [Ending in keyof Fixes]: keyof Fixes[Ending] & string }[keyof Fixes],
    cause: string,
    fix?: string,
  ): Fault => {
    const termination = (Object.keys(fixes) as Forfeit[]).find((ending) => fixes[ending]?.[code]) as Forfeit;
    return new Fault(termination, code, cause, fix ?? (fixes[termination]?.[code] as string));
  };
}

/** The ways in which a bot of any kind can fail. A kind of endpoint defines its own beside its player. */
export const botFault = defineFaults({
  timeout: { timeout: "Answer within time.moveMs, and leave a margin for the network." },
  "illegal-move": {
    "column-full": "Pick a move from legalMoves. Row 0 of the board is the bottom.",
    "off-board": "Pick a move from legalMoves. Columns, rows and slices count from 0.",
    "cell-closed": "Pick a move from legalMoves, and send its row too.",
  },
  "invalid-reply": {
    "too-large": "Send only the move, such as an element of legalMoves.",
    "no-move": 'Send an object with a column, such as {"column":3}, or any element of legalMoves.',
    "wrong-type": 'Send numbers as whole JSON numbers: 3, not "3" or 3.5.',
    "wrong-extra": "Send comment as a string, and the flags as true or false.",
    crashed: "The bot's code threw an error. Replay the request to find it.",
  },
});

const BODY_EXCERPT_CHARACTERS = 1024;

type Seen = Pick<Evidence, "request" | "elapsedMs" | "status" | "body" | "address">;

export function evidenceOf({ termination, code, cause, fix }: Fault, seen: Seen): Evidence {
  const body = seen.body?.slice(0, BODY_EXCERPT_CHARACTERS).toWellFormed() || undefined;
  return { termination, code, cause, fix, ...seen, body, elapsedMs: Math.round(seen.elapsedMs * 10) / 10 };
}

export const tooSlow = (limitMs: number): Fault =>
  botFault("timeout", `No whole reply came in ${Math.round(limitMs)} ms.`);
