import type { Tournament } from "../../../protocol/results.js";
import type { Match, TournamentRound } from "../../../protocol/rounds.js";
import { table } from "../table.js";
import { paint, printable } from "../terminal.js";
import { inParts } from "./in-parts.js";

/** More results than these are not drawn. There is one for each bot in each round. */
const MAX_RESULTS = 1500;

/** A row for each bot in the order of the Swiss, with its points and its opponent's number in each round. */
export function drawSwiss({ standings }: Tournament, rounds: TournamentRound[], width: number): string {
  if (standings.length * rounds.length > MAX_RESULTS) return "The rounds of so large a Swiss are only in --json.";
  const bots = standings
    .map(({ name, points, mainPoints = points, opponentPoints = 0, seed = Infinity }) => ({
      name,
      mainPoints,
      opponentPoints,
      seed,
    }))
    .sort((a, b) => b.mainPoints - a.mainPoints || b.opponentPoints - a.opponentPoints || a.seed - b.seed || 0);
  const numberOf = new Map(bots.map(({ name }, at) => [name, at + 1]));
  const opponentWidth = Math.max("bye".length, `#${bots.length}`.length);

  function cellOf(name: string, matches: Match[]): string {
    const { bots: pair, points, winner, decidedBy } = matches.find((match) => match.bots.includes(name)) as Match;
    const side = pair.indexOf(name);
    const against = decidedBy === "bye" ? "bye" : `#${numberOf.get(pair[1 - side])}`;
    const text = `${points[side]}${decidedBy === "walkover" ? "w" : " "} ${against.padEnd(opponentWidth)}`;
    return winner === name ? paint("bold", text) : text;
  }

  const panels = inParts(rounds.length, width, (start, end) => {
    const part = rounds.slice(start, end);
    const isLast = end === rounds.length;
    const rows = bots.map(({ name, mainPoints, opponentPoints }, at) => [
      at + 1,
      printable(name),
      ...part.map(({ matches }) => cellOf(name, matches)),
      ...(isLast ? [mainPoints.toFixed(1), opponentPoints.toFixed(1)] : []),
    ]);
    const head = ["", "Swiss", ...part.map(({ title }) => title), ...(isLast ? ["Points", "Opponents"] : [])];
    return table(head, rows, [1]);
  });
  const hasWalkover = rounds.some(({ matches }) => matches.some(({ decidedBy }) => decidedBy === "walkover"));
  const legend = `Each cell has the bot's points, and its opponent's number in this table.${hasWalkover ? " w: a walkover." : ""}`;
  return [...panels, legend].join("\n\n");
}
