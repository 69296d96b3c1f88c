import { randomInt } from "node:crypto";
import { DEFAULT_CLOCK } from "../../../protocol/limits.js";
import type { Clock } from "../../../protocol/record.js";
import { UsageError } from "../../game/errors.js";
import { DEFAULT_RULES, parseRules } from "../../game/rules.js";
import type { Plan } from "../../store/plan.js";
import { defaultOpenings, type OpeningsChoice, planOpenings } from "./openings.js";

/** What a tournament is asked to be, through the library, the command line or the API. */
export interface TournamentSettings {
  /** Default `7x6`. */
  rules?: string | undefined;
  /** Games for each pairing: an even number. Default 10, and no limit under `sprt`. */
  games?: number | undefined;
  /** Free time for each reply. Default 1000. */
  moveMs?: number | undefined;
  /** Each game's reserve for slower replies. Default 2000. */
  bankMs?: number | undefined;
  /** How long a bot may take to answer its practice request. Default 60,000. */
  wakeMs?: number | undefined;
  /** What becomes of a bot that is down. Default `stop`. */
  onDown?: Plan["onDown"] | undefined;
  /** Default `balanced` on 7x6, else `random`. */
  openings?: OpeningsChoice | undefined;
  /** Decides the openings. By default one is drawn, and stored. */
  seed?: string | number | undefined;
  /** The first bot plays each of the others, who do not meet. */
  gauntlet?: boolean | undefined;
  /** Tests whether the first of two bots leads by `elo1` rather than `elo0`, and stops once that is known. */
  sprt?: readonly [elo0: number, elo1: number] | undefined;
}

export interface Draft {
  rules: string;
  clock: Clock;
  plan: Omit<Plan, "entrants" | "withdrawn">;
}

export const DEFAULT_GAMES = 10;
export const MAX_GAMES = 10_000_000;
export const MAX_BOTS = 1000;
const MAX_MS = 24 * 3_600_000;

const isWithin = (value: number, least: number, most: number): boolean =>
  Number.isInteger(value) && value >= least && value <= most;

export function clockOf({ moveMs = DEFAULT_CLOCK.moveMs, bankMs = DEFAULT_CLOCK.bankMs }: TournamentSettings): Clock {
  if (!isWithin(moveMs, 0, MAX_MS) || !isWithin(bankMs, 0, MAX_MS) || moveMs + bankMs === 0) {
    throw new UsageError("The move time and the bank must be whole milliseconds, at most 24 hours, and not both 0.");
  }
  return { moveMs, bankMs };
}

/** Checks the settings and fills in the defaults. */
export function draftTournament(settings: TournamentSettings, bots: number): Draft {
  const { games, sprt, wakeMs, onDown = "stop", gauntlet = false, seed = randomInt(1e9) } = settings;
  const rules = parseRules(settings.rules ?? DEFAULT_RULES).name;
  const problem = [
    !isWithin(bots, 2, MAX_BOTS) && `A tournament takes from 2 to ${MAX_BOTS} bots, and this one has ${bots}.`,
    games !== undefined &&
      !(isWithin(games, 2, MAX_GAMES) && games % 2 === 0) &&
      `The games per pairing must be an even number from 2 to ${MAX_GAMES}, since each opening is played with both colours.`,
    sprt && bots !== 2 && "An SPRT compares exactly two bots: the new one, then the old one.",
    sprt &&
      !(sprt[0] < sprt[1] && sprt.every(Number.isFinite)) &&
      "An SPRT needs two Elo bounds, the lower first, such as 0,20.",
    wakeMs !== undefined && !isWithin(wakeMs, 1, MAX_MS) && "The wake time must be from 1 ms to 24 hours.",
    !["stop", "skip", "forfeit"].includes(onDown) && "For a bot that is down, choose stop, skip or forfeit.",
  ].find(Boolean);
  if (problem) throw new UsageError(problem);
  return {
    rules,
    clock: clockOf(settings),
    plan: {
      gamesPerPairing: games ?? (sprt ? null : DEFAULT_GAMES),
      gauntlet,
      sprt: sprt && [...sprt],
      openings: planOpenings(settings.openings ?? defaultOpenings(rules), rules),
      seed: String(seed),
      wakeMs,
      onDown,
    },
  };
}
