import type { Clock, GameRecord } from "../../../protocol/record.js";
import { parseRules, type Rules } from "../../game/rules.js";
import { type Colour, type Result, type Termination, winnerOf } from "../../game/types.js";
import { variantOf } from "../../game/variant.js";
import { colourName } from "../../notation/fault.js";
import { count, counted } from "../../support/numbers.js";

const THREE_DIGITS = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

export function pointsText(points: number): string {
  const whole = Math.floor(points);
  return points === whole ? count(whole) : `${whole === 0 ? "" : count(whole)}½`;
}

export const duration = (ms: number): string =>
  ms >= 999.5 ? `${THREE_DIGITS.format(ms / 1000)} s` : `${ms >= 9.95 ? Math.round(ms) : +ms.toFixed(1)} ms`;

export const clockText = ({ moveMs, bankMs }: Clock): string => `${duration(moveMs)} a move + ${duration(bankMs)} bank`;

export const resultText = (result: Result): string => result.replaceAll("1/2", "½").replace("-", "–");

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export const colourClass = (colour: number): string => colourName(colour).toLowerCase();

const AGES = [
  ["day", 86_400_000],
  ["hour", 3_600_000],
  ["minute", 60_000],
] as const;

export function ago(date: string, nowMs = Date.now()): string {
  const ageMs = nowMs - Date.parse(date);
  const [unit, unitMs] = AGES.find(([, ms]) => ageMs >= ms) ?? [];
  return unit && unitMs ? `${counted(Math.floor(ageMs / unitMs), unit)} ago` : "just now";
}

export type Players = Pick<GameRecord, "red" | "yellow" | "redVersion" | "yellowVersion">;

/** A transcript without tags names its players "?". Two versions of one bot are told apart as in `alpha@1`. */
export function playerName({ red, yellow, redVersion, yellowVersion }: Players, colour: Colour): string {
  const [name, version = 1] = colour === 1 ? [red, redVersion] : [yellow, yellowVersion];
  if (name === "?" || name.trim() === "") return colourName(colour);
  return red === yellow && redVersion !== yellowVersion ? `${name}@${version}` : name;
}

const ENDINGS: Partial<Record<Termination, string>> = {
  line: "with a line",
  score: "on points",
  "full-board": "on a full board",
  "stone-limit": "at the stone limit",
  agreement: "by agreement",
  resignation: "by resignation",
  timeout: "on time",
};

/** These are the loser's doing, and must not read as the winner's. */
const FAULTS: Partial<Record<Termination, string>> = {
  "illegal-move": "made an illegal move",
  "invalid-reply": "sent an invalid reply",
  unreachable: "could not be reached",
};

type Ended = Pick<GameRecord, "rules" | "termination" | "result">;

export function endingText(
  { rules, termination, result }: Ended,
  nameOf: (colour: Colour) => string = colourName,
): string {
  if (!termination) return "";
  if (FAULTS[termination]) return `${nameOf(winnerOf(result) === 1 ? 2 : 1)} ${FAULTS[termination]}`;
  if (termination === "line" && variantOf(parseRules(rules)).goal.lineValue < 0) return "by the loser's line";
  return ENDINGS[termination] ?? "";
}

export function outcomeText(game: Players & Ended): string {
  const winner = winnerOf(game.result);
  if (winner === undefined) return "Unfinished";
  const ending = endingText(game, (colour) => playerName(game, colour));
  const joint = game.termination && FAULTS[game.termination] ? ": " : " ";
  return `${winner === 0 ? "Drawn" : `${playerName(game, winner)} won`}${joint}${ending}`;
}

const GOALS: Record<Rules["goal"], (connect: number) => string> = {
  connect: (connect) => `The first line of ${connect} wins.`,
  anti: (connect) => `Whoever completes a line of ${connect} loses.`,
  threes: () => "Each run of three scores a point, until the board is full.",
};
const ENTRIES: Record<Rules["entry"], string> = {
  top: "",
  "two-sides": "Stones enter from the top or the bottom.",
  "four-sides": "Stones enter from any side.",
};

/** What a spectator needs to know to follow a game. */
export const rulesText = ({ goal, connect, entry, depth, stonesPerTurn, unbounded }: Rules): string =>
  [
    GOALS[goal](connect),
    ENTRIES[entry],
    depth > 1 && `The ${depth} slices stand one behind another, and lines may run through them.`,
    stonesPerTurn > 1 && "After the first stone, each turn has two.",
    unbounded && "Only the played part of the board is shown.",
  ]
    .filter(Boolean)
    .join(" ");
