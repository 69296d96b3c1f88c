import { hasPlaceIn } from "../../../protocol/remarks.js";
import type { BotStatus, Standing, Tournament, TournamentStanding } from "../../../protocol/results.js";
import { count, counted, percent } from "../../support/numbers.js";
import type { Linked, LinkTo } from "../views/paths.js";
import { duration, pointsText } from "../views/words.js";
import { BotLink, Status, Table } from "./parts.js";

export type Row = Omit<TournamentStanding, "rank"> & { rank: number | null; status?: BotStatus };

export const share = (part: number, whole: number): string => `${+((100 * part) / (whole || 1)).toFixed(2)}%`;

function Interval({ row: { low, rating, high }, least, most }: { row: Row; least: number; most: number }) {
  const at = (value: number): string => share(value - least, most - least);
  return (
    <svg class="interval" role="img" aria-label={`${Math.round(low)} to ${Math.round(high)}`}>
      <line x2="100%" y1="50%" y2="50%" />
      <rect x={at(low)} width={share(high - low, most - least)} y="20%" height="60%" rx="3" />
      <line class="estimate" x1={at(rating)} x2={at(rating)} y2="100%" />
    </svg>
  );
}

export const Rating = ({ row }: { row: Row }) => (
  <>
    <strong>{Math.round(row.rating)}</strong>
    {row.provisional && !row.pinned && <abbr title="Provisional: it rests on few games">?</abbr>}{" "}
    <small>{row.pinned ? "pinned" : `±${Math.round((row.high - row.low) / 2)}`}</small>
  </>
);

/** The accuracy, and how many of the bot's games it rests on. */
export const Accuracy = ({ row }: { row: Row }) =>
  row.accuracy === null ? (
    <>–</>
  ) : (
    <>
      {percent(row.accuracy)} <small>in {counted(row.accuracyGames, "game")}</small>
    </>
  );

/** Leads to a bot's row on the leaderboard, whichever page it is on. */
export const rowLink = (linkTo: LinkTo, bot: string, rules: string | undefined): string =>
  `${linkTo("/", { rules, bot })}#row`;

export const recordText = ({ wins, draws, losses }: Pick<Standing, "wins" | "draws" | "losses">): string =>
  [wins, draws, losses].map(count).join(" – ");

/** What a Swiss gave a bot points for, besides its games. It is empty if there is nothing. */
export const freeWinsText = ({ byes, walkovers }: Row): string =>
  [byes && counted(byes, "bye"), walkovers && counted(walkovers, "walkover")].filter(Boolean).join(", ");

export interface StandingsProps {
  rows: Row[];
  rules: string;
  rounds?: Tournament["rounds"];
  /** The bots whose rows stand out, such as those of whoever is signed in. */
  own?: string | string[] | undefined;
  /** A tournament's table has points and accuracy, and a leaderboard's has each bot's status. */
  kind: "leaderboard" | "tournament";
}

export function Standings({ rows, rules, rounds, own, kind, linkTo }: Linked & StandingsProps) {
  const marked = [own ?? []].flat();
  const [first] = marked;
  const hasPlace = hasPlaceIn(rounds);
  const played = rows.filter((row) => row.games > 0);
  const least = Math.min(...played.map((row) => row.low));
  const most = Math.max(...played.map((row) => row.high));
  return (
    <Table label="Table of standings" class="standings">
      <tr>
        <th class="rank">#</th>
        <th>Bot</th>
        {kind === "tournament" && <th class="figure">Points</th>}
        <th class="figure">Rating</th>
        <th class="bar">95% interval</th>
        <th class="figure">
          <abbr title="Wins, draws and losses">W – D – L</abbr>
        </th>
        {kind === "tournament" && <th class="figure">Accuracy</th>}
        <th class="figure">Reply</th>
        {kind === "leaderboard" && <th>Status</th>}
      </tr>
      {rows.map((row) => (
        <tr class={marked.includes(row.name) ? "own" : undefined} id={row.name === first ? "row" : undefined}>
          <td class="rank">
            {row.rank === null ? (
              <abbr title="No rank while it does not play">–</abbr>
            ) : (
              hasPlace(row) && <span class={`place-${Math.min(row.rank, 4)}`}>{row.rank}</span>
            )}
          </td>
          <th scope="row">
            <BotLink linkTo={linkTo} name={row.name} version={row.version} rules={rules} />
          </th>
          {kind === "tournament" && (
            <td class="figure">
              <strong>{pointsText(row.points)}</strong>{" "}
              {freeWinsText(row) ? (
                <small class="free-wins">with {freeWinsText(row)}</small>
              ) : (
                <small>/ {count(row.games)}</small>
              )}
            </td>
          )}
          <td class="figure rating">{row.games > 0 ? <Rating row={row} /> : "–"}</td>
          <td class="bar">{row.games > 0 && <Interval row={row} least={least} most={most} />}</td>
          <td class="figure">
            {recordText(row)}
            {row.forfeits > 0 && <small class="forfeits">{counted(row.forfeits, "forfeit")}</small>}
            {row.retries && (
              <small class="retries">{`${count(row.retries)} ${row.retries > 1 ? "retries" : "retry"}`}</small>
            )}
          </td>
          {kind === "tournament" && (
            <td class="figure">
              <Accuracy row={row} />
            </td>
          )}
          <td class="figure">{row.replyMs === null ? "–" : duration(row.replyMs)}</td>
          {row.status && (
            <td>
              <Status status={row.status} />
            </td>
          )}
        </tr>
      ))}
    </Table>
  );
}
