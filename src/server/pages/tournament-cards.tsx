import type { Child } from "hono/jsx";
import { downText, fewOpenings, someNames } from "../../../protocol/remarks.js";
import type { Tournament, TournamentStanding, TournamentSummary } from "../../../protocol/results.js";
import { count, counted, percent } from "../../support/numbers.js";
import { type Linked, tournamentPath } from "../views/paths.js";
import { clockText } from "../views/words.js";
import { BotLink, Card, LocalTime, Status, Table, When } from "./parts.js";

export const nameOf = ({ name }: TournamentSummary): string => name;

export const TournamentTable = ({ tournaments, linkTo }: Linked & { tournaments: TournamentSummary[] }) => (
  <Table label="Tournaments">
    <tr>
      <th>Tournament</th>
      <th>Status</th>
      <th class="figure">Games</th>
      <th>Clock</th>
      <th class="figure">Start</th>
    </tr>
    {tournaments.map((tournament) => (
      <tr>
        <th scope="row">
          <a href={linkTo(tournamentPath(tournament.id))}>{nameOf(tournament)}</a>
        </th>
        <td>
          <Status status={tournament.status} />
        </td>
        <td class="figure">{count(tournament.games)}</td>
        <td class="muted">{clockText(tournament.clock)}</td>
        <td class="figure muted">
          {tournament.startedAt ? (
            <When date={tournament.startedAt} />
          ) : (
            <LocalTime date={tournament.startAt ?? tournament.createdAt} />
          )}
        </td>
      </tr>
    ))}
  </Table>
);

/** Who is ahead, said of the bot that is. */
function matchText({ bot, opponent, elo, error95, los }: NonNullable<Tournament["match"]>): string {
  const margin = `± ${Math.round(error95)} Elo`;
  if (Math.round(elo) === 0) return `${bot} and ${opponent} are level, ${margin}.`;
  const [leader, other, likelihood] = elo > 0 ? [bot, opponent, los] : [opponent, bot, 1 - los];
  const verdict = likelihood > 0.999 ? "almost certainly" : `${percent(likelihood)} likely to be`;
  return `${leader} leads ${other} by ${Math.abs(Math.round(elo))} ${margin}, and is ${verdict} the stronger.`;
}

function remarksOn(tournament: Tournament): string {
  const { match, sprt, repeats } = tournament;
  return [
    match && matchText(match),
    sprt &&
      `SPRT ${sprt.verdict}: the log-likelihood ratio is ${sprt.llr.toFixed(2)}, with bounds ${sprt.lower.toFixed(2)} and ${sprt.upper.toFixed(2)}.`,
    repeats > 0 && `${counted(repeats, "game")} repeated an earlier one exactly.`,
    fewOpenings(tournament),
  ]
    .filter(Boolean)
    .join(" ");
}

/** Level bots are listed in some order, but neither has won. */
function winnerText({ status, standings, games, rankedBy, format }: Tournament): string | undefined {
  if (status !== "finished" || games === 0 || format === "sprt") return undefined;
  const [first] = standings;
  const isLevel = ({ rank, points }: TournamentStanding): boolean =>
    rank === first.rank || (standings.length === 2 && rankedBy === "points" && points === first.points);
  const best = standings.filter(isLevel).map(({ name }) => name);
  return best.length === 1 ? `${first.name} won.` : `${someNames(best)} share first place.`;
}

const CANCELLED_BY = {
  admin: "The admin cancelled it.",
  owner: "Its creator cancelled it.",
  arena: "It had too few bots to start.",
};

function termsOf({ cancelledBy, rated, openings, seed }: TournamentSummary, isExported: boolean | undefined): string {
  return [
    cancelledBy && CANCELLED_BY[cancelledBy],
    !isExported &&
      (rated ? "Rated: its games count for the leaderboard." : "Not rated: it leaves the leaderboard alone."),
    seed && (openings === "random" || openings === "balanced") && `The openings come from the seed ${seed}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

type ProgressProps = Linked & { summary: TournamentSummary; report: Tournament | undefined };

/** The status is the report's where there is one, so that "Finished" never stands beside older standings. */
export function Progress({ summary, report, linkTo }: ProgressProps) {
  const { status, games } = report ?? summary;
  const { startAt, startedAt } = summary;
  const total = report && games + report.unplayed;
  const [winner, remarks] = [winnerText, remarksOn].map((say) => report && say(report));
  const waiting = report?.waiting ?? [];
  return (
    <div
      class="card progress"
      data-pending={status === "running" && (games === 0 || waiting.length > 0) ? "" : undefined}
    >
      <p>
        <Status status={status} />
        {startedAt && <span>{total ? `${count(games)} of ${counted(total, "game")}` : counted(games, "game")}</span>}
      </p>
      {total ? <progress aria-label="Games played" value={games} max={total} /> : null}
      {status === "scheduled" && startAt && (
        <p>
          It starts by itself on <LocalTime date={startAt} />.
        </p>
      )}
      {winner && <p class="winner">{winner}</p>}
      {remarks && <p class="muted">{remarks}</p>}
      <p class="muted">{termsOf(summary, linkTo.exported)}</p>
      {waiting.length > 0 && (
        <p class="notice warning">Waiting for {someNames(waiting)} to answer a practice request.</p>
      )}
      {report?.down.map((down) => (
        <p class="notice refused">{downText(down)}</p>
      ))}
      {report?.entries?.map(
        ({ name, repointedAt }) =>
          repointedAt && (
            <p class="notice warning">
              The admin gave {name} another URL on <LocalTime date={repointedAt} />.
            </p>
          ),
      )}
    </div>
  );
}

/** Stands in for the standings until the start. */
export const EntryList = ({
  entries = [],
  linkTo,
  children,
}: Linked & Pick<Tournament, "entries"> & { children: Child }) => (
  <Card title="Entries" aside={counted(entries.length, "bot")}>
    <div class="stack">
      {entries.length > 0 && (
        <ul class="entries">
          {entries.map(({ name }) => (
            <li>
              <BotLink linkTo={linkTo} name={name} />
            </li>
          ))}
        </ul>
      )}
      <p class="muted">At the start, each bot's version and URL are frozen until the end.</p>
      {children}
    </div>
  </Card>
);
