import type { Forfeit, Result, Termination } from "../src/game/types.js";
import type { EndRequest, MoveRequest, Reply, Thought } from "./bot.js";
import type { Evidence } from "./evidence.js";
import { MAX_REPLY_BYTES } from "./limits.js";

/** A reply of the largest size, and the frame around it. */
export const MAX_FRAME_BYTES = MAX_REPLY_BYTES + 1024;
/** Both ends ping this often. */
export const HEARTBEAT_MS = 10_000;

/** Why the arena closes a socket. A bot should come back after any code below 4000. */
export const CLOSE = { left: 1000, goingAway: 1001, flooding: 1008, replaced: 4000, barred: 4001 } as const;

/** What a bot that asked for news is told. */
export type News =
  | { type: "online" }
  | { type: "offline"; evidence: Evidence }
  | {
      type: "result";
      gameId: string;
      rules: string;
      /** As in `alpha`, or `alpha@1` for a version that has been replaced. */
      opponent: string;
      /** Present if a replaced version of this bot played, as in `alpha@1`. */
      as?: string | undefined;
      you: 1 | 2;
      result: Result;
      termination: Termination;
      /** Present if this bot forfeited. */
      evidence?: Evidence | undefined;
    }
  | { type: "rating"; rules: string; rank: number | null; rating: number; low: number; high: number; games: number };

export type ArenaFrame = { id: number; request: MoveRequest } | { request: EndRequest } | { news: News };

/** How a bot says that it has no reply, as an error status does over HTTP. */
export interface Failure extends Thought {
  error: string;
  termination?: Forfeit | undefined;
}

export type BotFrame = ({ id: number } & ({ reply: Reply } | Failure)) | { leave: true };
