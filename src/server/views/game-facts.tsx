import { FILE_FORMATS } from "../../../protocol/limits.js";
import type { GameRecord } from "../../../protocol/record.js";
import { parseRules } from "../../game/rules.js";
import { isBlunder } from "../../notation/turns.js";
import { accuracyOf } from "../../solver/accuracy.js";
import { counted, percent } from "../../support/numbers.js";
import { type Linked, type Query, tournamentPath } from "./paths.js";
import { Chip } from "./stone.js";
import { clockText, duration, outcomeText, playerName, rulesText } from "./words.js";

export const FORMAT_NAMES: Record<(typeof FILE_FORMATS)[number], string> = {
  centre: "Centre notation",
  simple: "Simple notation",
  long: "Long notation",
  table: "Markdown table",
  jsonl: "JSON records",
  csv: "CSV",
};

export const utcText = (date: string): string => `${date.slice(0, 16).replace("T", " ")} UTC`;

/** Links to the same games in every format. */
export const Downloads = ({
  label,
  path = "/api/v1/transcripts",
  query,
  linkTo,
}: Linked & { label: string; path?: string; query: Query }) => (
  <details class="menu">
    <summary class="button">{label}</summary>
    <div>
      {FILE_FORMATS.filter((format) => format !== "csv" || !linkTo.exported).map((format) => (
        <a href={linkTo(path, { ...query, format })} download>
          {FORMAT_NAMES[format]}
        </a>
      ))}
    </div>
  </details>
);

function Performances({ record }: { record: GameRecord }) {
  const accuracy = accuracyOf(record);
  return (
    <div class="performances">
      {([1, 2] as const).map((colour) => {
        const moves = record.moves.filter((move) => move.player === colour);
        const times = moves.flatMap((move) => move.ms ?? []);
        const { kept, critical } = colour === 1 ? accuracy.red : accuracy.yellow;
        const version = (colour === 1 ? record.redVersion : record.yellowVersion) ?? 1;
        const analysed = [
          critical > 0 && `${percent(kept / critical)} accurate`,
          record.analysis &&
            counted(moves.filter(isBlunder).length, record.analysis === "partial" ? "known blunder" : "blunder"),
        ];
        return (
          <div>
            <Chip colour={colour} />
            <p>
              <strong dir="auto">{playerName(record, colour)}</strong>{" "}
              {version > 1 && record.red !== record.yellow && <small>v{version}</small>}
              <span>{analysed.filter(Boolean).join(" · ")}</span>
              <span>
                {times.length > 0 && `${duration(times.reduce((sum, ms) => sum + ms) / times.length)} a move`}
              </span>
            </p>
          </div>
        );
      })}
    </div>
  );
}

/** What does not change from move to move. Anyone can write a pasted game's tags, so they are never links. */
export function GameFacts({ record, stored, linkTo }: Linked & { record: GameRecord; stored: boolean }) {
  const { rules, clock, date, tournament } = record;
  return (
    <div>
      <h2 class="outcome">{outcomeText(record)}</h2>
      <Performances record={record} />
      {record.comment && <q dir="auto">{record.comment}</q>}
      <dl class="facts">
        <dt>Rules</dt>
        <dd>
          {rules}
          <small>{rulesText(parseRules(rules))}</small>
        </dd>
        {clock && [<dt>Clock</dt>, <dd>{clockText(clock)}</dd>]}
        {date && [<dt>Played</dt>, <dd>{stored ? utcText(date) : date}</dd>]}
        {stored && [
          <dt>In</dt>,
          <dd>
            <a href={tournament ? linkTo(tournamentPath(tournament)) : linkTo("/", { rules })}>
              {tournament ? "A tournament" : "The ladder"}
            </a>
          </dd>,
        ]}
      </dl>
    </div>
  );
}
