import type { EndRequest, MoveRequest } from "../../protocol/bot.js";
import type { Evidence } from "../../protocol/evidence.js";
import type { Position } from "../game/position.js";
import type { KeptThought } from "./thought.js";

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
  /** Present if the stone is asked for again, after a reply that was refused. */
  readonly rejected?: MoveRequest["rejected"];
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
  thought?: KeptThought | undefined;
}

export interface Forfeiture {
  choice: "forfeit";
  evidence: Evidence;
  elapsedMs: number;
  thought?: KeptThought | undefined;
  /** The bot has asked for a longer wait than its clock allows, so it is not to be asked again. */
  isFinal?: boolean;
}

export type Answer = Decision | Forfeiture;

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

export const forfeit = (evidence: Evidence, thought?: KeptThought): Forfeiture => ({
  choice: "forfeit",
  evidence,
  elapsedMs: evidence.elapsedMs,
  thought,
});

/** The same question with the time that is left once `spentMs` have been charged for its stone. */
export function withTimeLeft(question: Question, spentMs: number): Question {
  const { moveMs, bankMs, limitMs } = question;
  return {
    ...question,
    moveMs: Math.max(0, Math.floor(moveMs - spentMs)),
    bankMs: Math.max(0, bankMs - Math.max(0, spentMs - moveMs)),
    limitMs: limitMs - spentMs,
  };
}

/** The answer, charged also for the time that went by before it was asked for. */
export function chargedMore(answer: Answer, spentMs: number): Answer {
  const elapsedMs = answer.elapsedMs + spentMs;
  if (answer.choice !== "forfeit") return { ...answer, elapsedMs };
  return { ...answer, elapsedMs, evidence: { ...answer.evidence, elapsedMs: Math.round(elapsedMs * 10) / 10 } };
}
