import type { GameRecord } from "../../protocol/record.js";
import { generateOpenings, Openings } from "../arena/openings.js";
import { InputError } from "../game/errors.js";
import { Position } from "../game/position.js";
import { parseRules } from "../game/rules.js";
import type { Plan } from "../store/plan.js";

/** A mode, or games whose moves are the openings. */
export type OpeningsChoice = "none" | "random" | "balanced" | readonly Pick<GameRecord, "rules" | "moves">[];

export const defaultOpenings = (_rules: string): "random" | "balanced" => "random";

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

export async function openingsOf(
  rules: string,
  { openings, seed }: Pick<Plan, "openings" | "seed">,
  onRepeat?: (count: number) => void,
): Promise<Openings> {
  if (typeof openings !== "string") return new Openings(openings, onRepeat);
  if (openings === "none") return new Openings([], onRepeat);
  return new Openings(generateOpenings(rules, seed), onRepeat);
}
