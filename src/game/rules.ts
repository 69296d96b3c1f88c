import { UsageError } from "../support/errors.js";
import { memoize } from "../support/memoize.js";

/** A rules set, in the form that bots receive it. */
export interface Rules {
  /** The canonical name: the size, then the other words in alphabetical order, without defaults. */
  readonly name: string;
  readonly width: number;
  readonly height: number;
  readonly depth: number;
  readonly connect: number;
  readonly goal: "connect" | "anti" | "threes";
  readonly entry: "top" | "two-sides" | "four-sides";
  readonly stonesPerTurn: 1 | 2;
  readonly unbounded: boolean;
}

export const DEFAULT_RULES = "7x6";
export const BOARD_LIMITS = { width: 64, height: 26, depth: 16, cells: 2048 } as const;

const MAX_TEXT_LENGTH = 200;
const SIZE_WORDS = new Map([
  ["classic", "7x6"],
  ["3d", "4x4x4"],
]);
const FLAG_WORDS = ["anti", "double", "four-sides", "threes", "two-sides", "unbounded"];
const POSSIBLE = `WxH, WxHxD, classic, 3d, connectN, ${FLAG_WORDS.join(", ")}`;

const CLASHES: readonly (readonly [string, string, string])[] = [
  ["threes", "anti", "they set different goals"],
  ["threes", "connectN", "threes always scores runs of three"],
  ["threes", "unbounded", "threes is scored on the full board"],
  ["unbounded", "3D", "the unbounded board is flat"],
  ["unbounded", "two-sides", "the unbounded board has no far side to throw from"],
  ["unbounded", "four-sides", "the unbounded board has no far side to throw from"],
  ["two-sides", "3D", "side entry needs a flat board"],
  ["four-sides", "3D", "side entry needs a flat board"],
  ["two-sides", "four-sides", "four-sides already includes two-sides"],
];

type Refuse = (reason: string) => never;

interface Words {
  size?: string;
  connect?: number;
  flags: Set<string>;
}

function readWords(text: string, refuse: Refuse): Words {
  const words: Words = { flags: new Set() };
  for (const typed of text.toLowerCase().replaceAll("×", "x").split(",")) {
    const word = SIZE_WORDS.get(typed.trim()) ?? typed.trim();
    if (/^\d+x\d+(x\d+)?$/.test(word)) {
      if (words.size && words.size !== word) refuse(`it gives two sizes, ${words.size} and ${word}; keep one`);
      words.size = word;
    } else if (/^connect\d+$/.test(word)) {
      const connect = Number(word.slice("connect".length));
      if (words.connect !== undefined && words.connect !== connect) refuse("it gives two line lengths; keep one");
      words.connect = connect;
    } else if (FLAG_WORDS.includes(word)) {
      words.flags.add(word);
    } else if (word !== "") {
      const meant = FLAG_WORDS.find((flag) => flag.slice(0, 2) === word.slice(0, 2));
      const hint = meant ? ` (did you mean ${meant}?)` : "";
      refuse(`${JSON.stringify(word)} is not a rules word${hint}. Join any of these with commas: ${POSSIBLE}`);
    }
  }
  return words;
}

function readRules(text: string): Rules {
  if (text.length > MAX_TEXT_LENGTH) throw new UsageError(`A rules string has at most ${MAX_TEXT_LENGTH} characters.`);
  const refuse: Refuse = (reason) => {
    throw new UsageError(`Cannot use the rules ${JSON.stringify(text)}: ${reason}.`);
  };
  const { size, connect, flags } = readWords(text, refuse);
  const unbounded = flags.has("unbounded");
  const [width, height, depth = 1] = (size ?? (unbounded ? "41x20" : DEFAULT_RULES)).split("x").map(Number);

  for (const [side, length] of Object.entries({ width, height, depth })) {
    const limit = BOARD_LIMITS[side as keyof typeof BOARD_LIMITS];
    if (length < 1 || length > limit) refuse(`the ${side} must be from 1 to ${limit}`);
  }
  const cells = width * height * depth;
  if (cells > BOARD_LIMITS.cells) refuse(`the board has ${cells} cells, and the limit is ${BOARD_LIMITS.cells}`);
  if (connect !== undefined && (connect < 2 || connect > BOARD_LIMITS.width)) {
    refuse(`a line must have from 2 to ${BOARD_LIMITS.width} stones`);
  }
  const given = new Set([...flags, depth > 1 && "3D", connect !== undefined && "connectN"]);
  for (const [one, other, why] of CLASHES) {
    if (given.has(one) && given.has(other)) refuse(`${one} does not combine with ${other}, since ${why}; drop one`);
  }

  const others = connect === undefined || connect === 4 ? [...flags] : [...flags, `connect${connect}`];
  return Object.freeze({
    name: [depth > 1 ? `${width}x${height}x${depth}` : `${width}x${height}`, ...others.sort()].join(","),
    width,
    height,
    depth,
    connect: flags.has("threes") ? 3 : (connect ?? 4),
    goal: flags.has("threes") ? "threes" : flags.has("anti") ? "anti" : "connect",
    entry: flags.has("four-sides") ? "four-sides" : flags.has("two-sides") ? "two-sides" : "top",
    stonesPerTurn: flags.has("double") ? 2 : 1,
    unbounded,
  });
}

/**
 * Reads a rules string, or throws a `UsageError` that says why it is refused.
 *
 * @example parseRules("Connect5, anti, 8x7").name // "8x7,anti,connect5"
 */
export const parseRules: (text: string) => Rules = memoize(readRules, (text) => text);

/** Whether the rules differ from the classic game only in size and line length, on a flat board. */
export const isPlain = ({ depth, goal, entry, stonesPerTurn, unbounded }: Rules): boolean =>
  depth === 1 && goal === "connect" && entry === "top" && stonesPerTurn === 1 && !unbounded;
