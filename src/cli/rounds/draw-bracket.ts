import type { Match, TournamentRound } from "../../../protocol/rounds.js";
import { table } from "../table.js";
import { paint, printable } from "../terminal.js";
import { inParts } from "./in-parts.js";

/** Earlier rounds than the one with this many matches are not drawn. */
const MAX_MATCHES = 32;
const NAME_CHARACTERS = 24;

const MARKS: Partial<Record<string, [mark: string, meaning: string]>> = {
  "tie-break": ["t", "won in a tie-break"],
  seed: ["s", "went on as the better seed"],
  walkover: ["w", "won by walkover"],
};

const markOf = ({ decidedBy }: Match): [string, string] | undefined => MARKS[decidedBy ?? ""];

function shortened(name: string): string {
  const characters = [...printable(name)];
  return characters.length > NAME_CHARACTERS
    ? `${characters.slice(0, NAME_CHARACTERS - 1).join("")}…`
    : printable(name);
}

function entryOf(match: Match, side: number): [name: string, points: string] {
  const name = match.bots[side];
  if (name === undefined) return [paint("dim", "   bye"), ""];
  const text = `${String(match.seeds?.[side]).padStart(2)} ${shortened(name)}`;
  const hasWon = name === match.winner;
  const points = match.decidedBy === "bye" ? "" : `${match.points[side]}${(hasWon && markOf(match)?.[0]) || " "}`;
  return [hasWon ? paint("bold", text) : text, points];
}

/** The piece of a match's line on one row. The line joins `top` and `bottom`, and leaves to the right at `out`. */
function lineAt(row: number, top: number, bottom: number, out: number): string {
  if (row === top) return row === out ? "─┬─" : "─┐ ";
  if (row === bottom) return row === out ? "─┴─" : "─┘ ";
  return row === out ? " ├─" : " │ ";
}

/** Draws rounds side by side. With `lastTitle`, a last column names the winners of the last round. */
function panel(rounds: Pick<TournamentRound, "title" | "matches">[], lastTitle?: string): string {
  const first = rounds[0].matches;
  const head = [...rounds.flatMap(({ title }) => [title, ""]), ...(lastTitle === undefined ? [] : [lastTitle])];
  const rows = Array.from({ length: 3 * first.length - 1 }, () => head.map(() => ""));
  let entryRows = first.flatMap((_, at) => [3 * at, 3 * at + 1]);
  rounds.forEach(({ matches }, round) => {
    entryRows = matches.map((match, at) => {
      const [top, bottom] = entryRows.slice(2 * at);
      // The two lines that meet in the next round lean towards each other.
      const out = (at % 2 === 0 ? Math.ceil : Math.floor)((top + bottom) / 2);
      for (let row = top; row <= bottom; row++) {
        const [name, points] = row === top ? entryOf(match, 0) : row === bottom ? entryOf(match, 1) : ["", ""];
        rows[row].splice(2 * round, 2, name, points + lineAt(row, top, bottom, out));
      }
      if (lastTitle !== undefined && round === rounds.length - 1)
        rows[out][head.length - 1] = paint("bold", shortened(match.winner ?? "?"));
      return out;
    });
  });
  return table(
    head,
    rows,
    [...head.keys()].filter((column) => column % 2 === 0),
  );
}

/** A knockout's or playoff's rounds. One that is wider than `width` is drawn in parts, one below the other. */
export function drawBracket(all: TournamentRound[], width: number): string {
  const rounds = all
    .map(({ title, matches }) => ({ title, matches: matches.filter(({ thirdPlace }) => !thirdPlace) }))
    .filter(({ matches }) => matches.length <= MAX_MATCHES);
  const panels = inParts(rounds.length, width, (start, end) =>
    panel(rounds.slice(start, end), rounds[end - 1].matches.length === 1 ? "Winner" : "Goes on"),
  );
  const matches = all.flatMap((round) => round.matches);
  const third = matches.find(({ thirdPlace }) => thirdPlace);
  const marks = new Set(matches.map(markOf).filter((mark) => mark !== undefined));
  return [
    rounds.length < all.length && `The rounds of over ${2 * MAX_MATCHES} bots are only in --json.`,
    ...panels,
    third && panel([{ title: "Third place", matches: [third] }], ""),
    [...marks].map(([mark, meaning]) => `${mark}: ${meaning}`).join(" · "),
  ]
    .filter(Boolean)
    .join("\n\n");
}
