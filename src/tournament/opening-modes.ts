import { setTimeout as sleep } from "node:timers/promises";
import type { Plan, TournamentSettings } from "../../protocol/plan.js";
import { Position } from "../game/position.js";
import { DEFAULT_RULES, parseRules } from "../game/rules.js";
import { InputError, UsageError } from "../support/errors.js";
import { generateOpenings, Openings } from "./openings.js";

/** A mode, or games whose moves are the openings. */
export type OpeningsChoice = NonNullable<TournamentSettings["openings"]>;

/** As far as the opening book goes. */
const BALANCED_STONES = 8;
/** The search for one opening. On a board larger than the classic one it is all but hopeless, and gives up sooner. */
const SEARCH_NODES = { small: 25_000_000, large: 5_000_000 };
const SMALL_CELLS = 42;
/** Without the book each opening costs a search, so no more than this many are made. */
const MAX_SEARCHED_OPENINGS = 200;

/** Whether balanced openings are a mere look-up under these rules. */
export const hasBook = (rules: string): boolean => rules === DEFAULT_RULES;

export const defaultOpenings = (rules: string): "random" | "balanced" => (hasBook(rules) ? "balanced" : "random");

/** Checks a user's choice against the rules, and puts it in the form that is stored. */
export function planOpenings(choice: OpeningsChoice, rules: string): Plan["openings"] {
  if (typeof choice === "string") return choice;
  if (choice.length === 0) throw new InputError("The openings hold no game. Write one a line, such as 4453.");
  return choice.map((opening, at) => {
    if (parseRules(opening.rules).name !== rules) {
      throw new InputError(`Opening ${at + 1} is for ${opening.rules}, but the tournament is on ${rules}.`);
    }
    const position = Position.after(rules, opening.moves);
    if (position.outcome) throw new InputError(`Opening ${at + 1} is a finished game. Shorten or remove it.`);
    return position.moves;
  });
}

async function balancedOpenings(rules: string, seed: string, pairs: number): Promise<Iterable<readonly number[]>> {
  const { isTheoreticalDraw } = await import("../solver/solve.js");
  const accept = (position: Position): boolean => {
    const nodes = position.shape.size <= SMALL_CELLS ? SEARCH_NODES.small : SEARCH_NODES.large;
    const isDraw = isTheoreticalDraw(position, { nodes });
    if (isDraw === undefined)
      throw new UsageError(`The solver cannot tell which openings of ${rules} are draws. Use random openings.`);
    return isDraw;
  };
  const openings = generateOpenings(rules, seed, { accept, maxStones: BALANCED_STONES });
  if (hasBook(rules)) return openings;
  // Searched now, because this thread will soon hold the clocks.
  const found: (readonly number[])[] = [];
  for (const opening of openings) if (found.push(opening) >= Math.min(pairs, MAX_SEARCHED_OPENINGS)) break;
  if (found.length === 0) throw new UsageError(`No short opening of ${rules} is a draw. Use random openings.`);
  return found;
}

/** Reads the opening book ahead of its use, for a caller that has time to spare. */
export async function loadBookFor({ rules, plan }: { rules: string; plan: Pick<Plan, "openings"> }): Promise<void> {
  if (plan.openings !== "balanced" || !hasBook(rules)) return;
  const { isTheoreticalDraw } = await import("../solver/solve.js");
  // Loading the solver and starting it are both slow, so the clocks get a turn between them.
  await sleep(1);
  isTheoreticalDraw(new Position(rules));
}

export async function openingsOf(
  rules: string,
  { openings, seed, gamesPerPairing }: Pick<Plan, "openings" | "seed" | "gamesPerPairing">,
  onRepeat?: (count: number) => void,
): Promise<Openings> {
  if (openings === "none") return new Openings([]);
  if (openings === "random") return new Openings(generateOpenings(rules, seed), onRepeat);
  if (openings !== "balanced") return new Openings(openings, onRepeat);
  return new Openings(await balancedOpenings(rules, seed, (gamesPerPairing ?? Infinity) / 2), onRepeat);
}
