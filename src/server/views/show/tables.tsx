import type { ShowMatch, TableRow } from "../../../../protocol/show.js";
import { counted } from "../../../support/numbers.js";
import { MatchBox } from "../bracket.js";
import { pointsText } from "../words.js";
import { Badge } from "./match.js";

/** How many rows, or matches, fit beside the board. */
const BESIDE = { rows: 14, matches: 8 };
/** How many rows fit the whole screen, in two columns. */
const SCREEN_ROWS = 24;

interface TableProps {
  rows: TableRow[];
  /** The bots to mark. */
  playing?: string[];
  /** The names of those who go on to the playoff. */
  qualified?: string[];
}

const Rows = ({ rows, playing = [], qualified = [] }: TableProps) => (
  <ol class="show-rows">
    {rows.map(({ rank, name, points }) => (
      <li key={name} class={playing.includes(name) ? "marked" : qualified.includes(name) ? "qualified" : ""}>
        <span class="show-rank">{rank}</span>
        <Badge name={name} />
        <bdi>{name}</bdi>
        {qualified.includes(name) && <span class="to-playoff">Playoff</span>}
        <b key={points}>{pointsText(points)}</b>
      </li>
    ))}
  </ol>
);

/** The leaders, and the two that are playing wherever they stand. */
export function TableBeside({ rows, playing = [] }: TableProps) {
  const others = rows.filter(({ name }) => !playing.includes(name)).slice(0, BESIDE.rows - playing.length);
  return <Rows rows={rows.filter((row) => others.includes(row) || playing.includes(row.name))} playing={playing} />;
}

export function TableOnScreen({ rows, qualified }: TableProps) {
  const shown = rows.slice(0, SCREEN_ROWS);
  const half = shown.length > SCREEN_ROWS / 2 ? Math.ceil(shown.length / 2) : shown.length;
  return (
    <div class="show-table">
      <Rows rows={shown.slice(0, half)} qualified={qualified} />
      {half < shown.length && <Rows rows={shown.slice(half)} qualified={qualified} />}
      {rows.length > shown.length && <p>and {counted(rows.length - shown.length, "more bot")}</p>}
    </div>
  );
}

/** The matches of a bracket's round that are near the current one. */
export function RoundBeside({ matches, current }: { matches: ShowMatch[]; current: ShowMatch }) {
  const played = matches.filter(({ bots }) => bots.length > 1);
  const from = BESIDE.matches * Math.floor(played.indexOf(current) / BESIDE.matches);
  return (
    <div class="show-matches">
      {played.slice(from, from + BESIDE.matches).map((match) => (
        <MatchBox
          match={match}
          current={current}
          bots={match.bots.map((name, at) => ({ name, seed: match.seeds?.[at] }))}
        />
      ))}
    </div>
  );
}

const PLACES = ["1st", "2nd", "3rd"];

/** Bots that share a place may outnumber the steps. The table before it has them all. */
export const Podium = ({ rows }: { rows: TableRow[] }) => (
  <ol class="podium">
    {rows.slice(0, PLACES.length).map(({ rank, name }) => (
      <li class={`step-${rank}`}>
        <Badge name={name} />
        <strong dir="auto">{name}</strong>
        <span class="step">{PLACES[rank - 1]}</span>
      </li>
    ))}
  </ol>
);
