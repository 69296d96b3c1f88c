import type { EndRequest } from "../../protocol/bot.js";
import type { Evidence } from "../../protocol/evidence.js";
import type { Position } from "../game/position.js";

/** What a player is asked. One object serves a whole game, and changes between stones. */
export interface Question {
  readonly gameId: string;
  readonly practice: boolean;
  readonly position: Position;
  readonly moveMs: number;
  bankMs: number;
  lastMs: number | null;
  drawOffered: boolean;
  /** How long the referee waits for the reply. */
  limitMs: number;
  /** A player calls this when it starts the clock. Until then, or until its answer, the position is not published. */
  readonly onClock?: (() => void) | undefined;
}

/** A valid reply. */
export interface Decision {
  /** The legal cell to play, or how the bot ends the game instead. */
  choice: number | "resign" | "acceptDraw";
  offerDraw: boolean;
  notifyEnd: boolean;
  comment: string | undefined;
  elapsedMs: number;
}

export type Answer = Decision | { choice: "forfeit"; evidence: Evidence; elapsedMs: number };

/** A bot's failure is returned as a forfeit. A player throws only when the referee itself has failed. */
export interface Player {
  move(question: Question): Promise<Answer>;
  /** Tells the bot how a game ended. Returns false if it did not answer in time, and so may still be busy. */
  tell?(notice: EndRequest, limitMs: number): Promise<boolean>;
  /** Whether the bot can be reached from this machine at all. No request is sent. */
  canConnect?(): Promise<boolean>;
  /** Gives back whatever the player holds. It is asked nothing afterwards. */
  close?(): Promise<void>;
}

export const forfeit = (evidence: Evidence): Answer => ({ choice: "forfeit", evidence, elapsedMs: evidence.elapsedMs });
