import { randomInt } from "node:crypto";
import type { FormatName } from "../../protocol/format-names.js";
import { DEFAULT_GAMES, MAX_TOURNAMENT_BOTS } from "../../protocol/limits.js";
import { nameKey } from "../../protocol/names.js";
import { type Plan, settingsSchema, type TournamentSettings } from "../../protocol/plan.js";
import type { Clock } from "../../protocol/record.js";
import { FORMATS } from "../formats/index.js";
import { DEFAULT_RULES, parseRules } from "../game/rules.js";
import { clockOf } from "../referee/clock.js";
import { UsageError } from "../support/errors.js";
import { quote } from "../support/quote.js";
import { defaultOpenings, planOpenings } from "./opening-modes.js";

/** A tournament whose settings are checked, and whose bots have no ids yet. */
export interface Draft {
  rules: string;
  clock: Clock;
  plan: Omit<Plan, "entrants" | "withdrawn">;
}

/** `gauntlet` and `sprt` each stand for their format. A gauntlet of two bots can be an SPRT. */
function formatOf({ format, gauntlet, sprt }: TournamentSettings): FormatName {
  const implied = sprt ? "sprt" : gauntlet ? "gauntlet" : undefined;
  if (format && implied && format !== implied)
    throw new UsageError(`The format ${format} does not go with the setting ${implied}. Leave one of them out.`);
  return format ?? implied ?? "round-robin";
}

/** Why the rounds or the playoff do not suit the format, if they do not. */
function misfitOf({ rounds, playoff }: TournamentSettings, format: FormatName, bots: number): string | undefined {
  if (rounds !== undefined && format !== "swiss")
    return "Only a Swiss has a number of rounds. Leave it out, or choose the format swiss.";
  if (playoff === undefined) return undefined;
  if (!FORMATS[format].takesPlayoff) return "A playoff can follow only a round-robin or a Swiss.";
  return playoff > bots ? `A playoff of ${playoff} needs as many bots, and this tournament has ${bots}.` : undefined;
}

function anchorOf({ anchor }: TournamentSettings): Plan["anchor"] {
  if (anchor === undefined) return undefined;
  const [name, rating] = anchor.split("=");
  return { name: name.trim(), rating: Number(rating) };
}

/** Refuses an anchor that is none of the bots with these names. */
export function checkAnchor({ plan: { anchor } }: Draft, names: string[]): void {
  if (anchor && !names.some((name) => nameKey(name) === nameKey(anchor.name)))
    throw new UsageError(`The anchor ${quote(anchor.name)} is not in this tournament. Name one of its bots.`);
}

/** Checks the settings and fills in the defaults. */
export function draftTournament(given: TournamentSettings, bots: number): Draft {
  const { data: settings, error } = settingsSchema.safeParse(given);
  if (error) throw new UsageError(error.issues[0].message);
  if (bots < 2 || bots > MAX_TOURNAMENT_BOTS)
    throw new UsageError(`A tournament takes from 2 to ${MAX_TOURNAMENT_BOTS} bots, and this one has ${bots}.`);
  const { name, rounds, playoff, games, sprt, wakeMs, onDown = "stop", seed = randomInt(1e9) } = settings;
  const rules = parseRules(settings.rules ?? DEFAULT_RULES).name;
  const format = formatOf(settings);
  const gamesPerPairing = games ?? (sprt ? null : DEFAULT_GAMES);
  const refusal =
    FORMATS[format].refuses?.({ bots, gamesPerPairing, sprt, rounds }) ?? misfitOf(settings, format, bots);
  if (refusal) throw new UsageError(refusal);
  const openings = planOpenings(settings.openings ?? defaultOpenings(rules), rules);
  return {
    rules,
    clock: clockOf(settings),
    plan: {
      name,
      format,
      rounds,
      playoff,
      gamesPerPairing,
      sprt,
      openings,
      seed: String(seed),
      wakeMs,
      retries: settings.retries || undefined,
      onDown,
      anchor: anchorOf(settings),
    },
  };
}
