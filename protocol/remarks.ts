import type { Tournament } from "./results.js";

/** The default of 10 games a pairing uses this many openings. */
const ENOUGH_OPENINGS = 5;

/** Returns a warning if three or more bots played so few generated openings that luck may decide the table. */
export function fewOpenings({ openings, gamesPerPairing, mainRounds, standings }: Tournament): string | undefined {
  const count = (mainRounds * (gamesPerPairing ?? Infinity)) / 2;
  if (standings.length <= 2 || count >= ENOUGH_OPENINGS || openings === "none" || openings === "file") return undefined;
  const which = count === 1 ? "one opening" : `${count} openings`;
  const fact = mainRounds > 1 ? `The rounds have only ${which} in all` : `All games start from the same ${which}`;
  return `${fact}, which may suit some bots more than others. For a grade, play at least ${2 * ENOUGH_OPENINGS} games a pairing.`;
}

const NAMED = 3;

/** Names as a person lists them: "a and b", or "a, b, c and 5 more". */
export function someNames(names: string[]): string {
  const listed = names.length > NAMED + 1 ? [...names.slice(0, NAMED), `${names.length - NAMED} more`] : names;
  return [listed.slice(0, -1).join(", "), listed.at(-1)].filter(Boolean).join(" and ");
}

/** "beta is paused." A cause that is not about the bot itself follows its name. */
export const downText = ({ name, cause }: Tournament["down"][number]): string =>
  cause.startsWith("It ") ? name + cause.slice(2) : `${name} cannot play. ${cause}`;

/** Tells whether a bot's rank says something: it has played, or has won a match by a bye or a walkover. */
export function hasPlaceIn(rounds: Tournament["rounds"] = []): (row: { name: string; games: number }) => boolean {
  const winners = new Set(rounds.flatMap(({ matches }) => matches.map(({ winner }) => winner)));
  return ({ name, games }) => games > 0 || winners.has(name);
}
