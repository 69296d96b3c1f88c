import type { Tournament } from "../../../protocol/results.js";
import type { Match, TournamentRound } from "../../../protocol/rounds.js";
import { table } from "../table.js";
import { paint, printable } from "../terminal.js";

const MAX_BOTS = 128;
/** What a round's column takes, and what a row takes beside its name and its rounds. */
const CHARACTERS = { round: 11, frame: 25 };

/** A row for each bot in the order of the Swiss, with its points and its opponent's number in each round. */
export function drawSwiss({ standings }: Tournament, rounds: TournamentRound[], width: number): string {
  if (standings.length > MAX_BOTS) return `The rounds of over ${MAX_BOTS} bots are only in --json.`;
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

  const longest = Math.max(...bots.map(({ name }) => name.length));
  const perPanel = Math.max(1, Math.floor((width - longest - CHARACTERS.frame) / CHARACTERS.round));
  const panels: string[] = [];
  const even = Math.ceil(rounds.length / Math.ceil(rounds.length / perPanel));
  for (let start = 0; start < rounds.length; start += even) {
    const part = rounds.slice(start, start + even);
    const isLast = start + even >= rounds.length;
    const rows = bots.map(({ name, mainPoints, opponentPoints }, at) => [
      at + 1,
      printable(name),
      ...part.map(({ matches }) => cellOf(name, matches)),
      ...(isLast ? [mainPoints.toFixed(1), opponentPoints.toFixed(1)] : []),
    ]);
    const head = ["", "Swiss", ...part.map(({ title }) => title), ...(isLast ? ["Points", "Opponents"] : [])];
    panels.push(table(head, rows, [1]));
  }
  const hasWalkover = rounds.some(({ matches }) => matches.some(({ decidedBy }) => decidedBy === "walkover"));
  const legend = `Each cell has the bot's points, and its opponent's number in this table.${hasWalkover ? " w: a walkover." : ""}`;
  return [...panels, legend].join("\n\n");
}
