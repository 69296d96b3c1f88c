import { fewOpenings } from "../../../protocol/remarks.js";
import type { Tournament, TournamentSummary } from "../../../protocol/results.js";
import { count, counted, percent } from "../../support/numbers.js";
import { type Linked, tournamentPath } from "../views/paths.js";
import { clockText } from "../views/words.js";
import { Status, Table, When } from "./parts.js";

export const nameOf = ({ name }: TournamentSummary): string => name;

export const TournamentTable = ({ tournaments, linkTo }: Linked & { tournaments: TournamentSummary[] }) => (
  <Table label="Tournaments">
    <tr>
      <th>Tournament</th>
      <th>Status</th>
      <th class="figure">Games</th>
      <th>Clock</th>
      <th class="figure">Started</th>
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
          <When date={tournament.createdAt} />
        </td>
      </tr>
    ))}
  </Table>
);

function remarksOn(tournament: Tournament): string {
  const { match, sprt, repeats } = tournament;
  const lead =
    match && `${match.elo >= 0 ? "leads" : "trails"} ${match.opponent} by ${Math.abs(Math.round(match.elo))}`;
  return [
    match &&
      `${match.bot} ${lead} ± ${Math.round(match.error95)} Elo, and is the stronger with ${percent(match.los)} likelihood.`,
    sprt &&
      `SPRT ${sprt.verdict}: the log-likelihood ratio is ${sprt.llr.toFixed(2)}, with bounds ${sprt.lower.toFixed(2)} and ${sprt.upper.toFixed(2)}.`,
    repeats > 0 && `${counted(repeats, "game")} repeated an earlier one exactly.`,
    fewOpenings(tournament),
  ]
    .filter(Boolean)
    .join(" ");
}

/** The status is the report's where there is one, so that "Finished" never stands beside older standings. */
export function Progress({ summary, report }: { summary: TournamentSummary; report: Tournament | undefined }) {
  const { status, games } = report ?? summary;
  const total = report && games + report.unplayed;
  const remarks = report && remarksOn(report);
  return (
    <div class="card progress">
      <p>
        <Status status={status} />
        <span>{total ? `${count(games)} of ${counted(total, "game")}` : counted(games, "game")}</span>
      </p>
      {total ? <progress aria-label="Games played" value={games} max={total} /> : null}
      {remarks && <p class="muted">{remarks}</p>}
      {report?.down.map(({ name, cause }) => (
        <p class="notice refused">
          {name} is down. {cause}
        </p>
      ))}
    </div>
  );
}
