import type { MoveRequest } from "../../protocol/bot.js";
import type { Evidence } from "../../protocol/evidence.js";
import type { Position } from "../game/position.js";
import type { Sent } from "../players/call-options.js";
import type { Endpoint } from "../players/endpoints/index.js";
import type { Answer } from "../referee/player.js";
import type { Diagnosis, Example, Finding, Topic } from "./report.js";

/** Changes a request of the native protocol on its way to the bot. */
export type Rewrite = (request: MoveRequest) => object;

/** A position to ask about, and how. */
export interface Probe {
  topic: Topic;
  position: Position;
  /** By default each probe is a game of its own. */
  gameId?: string | undefined;
  drawOffered?: boolean | undefined;
  /** The bank that the bot is told of. It is still given the whole clock. */
  bankMs?: number | undefined;
  rewrite?: Rewrite | undefined;
  /** Asks this endpoint in place of the bot's own, to try another dialect. */
  endpoint?: Endpoint | undefined;
}

/** A probe and what came of it. */
export interface Trial {
  probe: Probe;
  answer: Answer;
  /** Present if the answer would have forfeited a game. */
  evidence: Evidence | undefined;
  /** Unlike the time charged, this is never less than the bot really took, however busy this machine is. */
  wallMs: number;
  sent: Sent | undefined;
}

export type Failure = Trial & { evidence: Evidence };

export const isFailure = (trial: Trial): trial is Failure => trial.evidence !== undefined;

export function exampleOf({ probe: { position }, answer, evidence, sent }: Trial, expected?: number[]): Example {
  const cellAt = (index: number) => position.shape.cellAt(index);
  const { choice } = answer;
  return {
    rules: position.rules.name,
    moves: position.moves.map(cellAt),
    request: sent,
    reply: evidence?.body,
    log: evidence?.log,
    played: choice === "forfeit" ? undefined : typeof choice === "number" ? cellAt(choice) : choice,
    expected: expected?.map(cellAt),
  };
}

export const errorOf = (diagnosis: Diagnosis, trial: Trial): Finding => ({
  ...diagnosis,
  severity: "error",
  example: exampleOf(trial),
});

/** The body of a refused reply as JSON, or undefined if it is none. */
export function jsonOf({ body = "" }: Pick<Evidence, "body">): unknown {
  try {
    return JSON.parse(body);
  } catch {
    return undefined;
  }
}

export const ascending = (numbers: number[]): number[] => numbers.toSorted((one, other) => one - other);

/**
 * Sorts by the number of legal moves, fewest first. With few, a bot that misreads the board is rarely right by luck.
 */
export const tightestFirst = <Item extends Trial>(trials: Item[]): Item[] =>
  trials
    .map((trial) => ({ trial, open: trial.probe.position.legalCells().length }))
    .sort((one, other) => one.open - other.open)
    .map(({ trial }) => trial);
