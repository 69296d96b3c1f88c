import type { Tournament } from "../../../protocol/results.js";
import type { Match, TournamentRound } from "../../../protocol/rounds.js";
import type { Window } from "../../results/window.js";
import { Bracket, DECIDED } from "../views/bracket.js";
import { type BracketTree, bracketTree, isBracketRound, sectionOf } from "../views/bracket-tree.js";
import type { Linked } from "../views/paths.js";
import { pointsText } from "../views/words.js";
import { pairingLinks } from "./crosstable.js";
import { BotLink, Card, Table } from "./parts.js";

/** A bracket is drawn from its round of 64. Earlier rounds are in the table of rounds. */
const DRAWN_ROUNDS = 6;
/** A bracket of up to this many rounds fits beside the live game. */
export const NARROW_ROUNDS = 4;

type Props = Linked & { report: Tournament };

/** The bracket of a knockout, or of a playoff that has begun. */
export function bracketIn(report: Tournament | undefined): BracketTree | undefined {
  const rounds = report?.rounds.filter((round) => isBracketRound(report, round)) ?? [];
  return rounds.length > 0 ? bracketTree(rounds) : undefined;
}

export function BracketCard({ report, tree, linkTo }: Props & { tree: BracketTree }) {
  const linkOf = pairingLinks(report, linkTo);
  const title = report.format === "knockout" ? "Bracket" : "Playoff";
  return (
    <Card title={title} aside="A match leads to its games">
      <section class="scroller" aria-label={title} tabindex={0}>
        <Bracket
          {...sectionOf(tree, DRAWN_ROUNDS, tree.rounds.length - 1, 0)}
          hrefOf={({ bots }) => linkOf(bots[0], bots[1])}
        />
      </section>
    </Card>
  );
}

function RoundCell({
  bot,
  match,
  linkOf,
}: {
  bot: string;
  match?: Match | undefined;
  linkOf: (one: string, other: string) => string;
}) {
  if (!match) return <td />;
  if (match.bots.length === 1) return <td class="muted">Bye</td>;
  const own = match.bots.indexOf(bot);
  const opponent = match.bots[1 - own];
  const outcome =
    match.decidedBy === null ? "" : match.winner === null ? "level" : match.winner === bot ? "ahead" : "behind";
  const score = `${pointsText(match.points[own])}–${pointsText(match.points[1 - own])}`;
  const note = DECIDED[match.decidedBy ?? ""];
  const content = [
    <b>{outcome ? score : match.games > 0 ? `${score} so far` : "To play"}</b>,
    <bdi title={opponent}>{opponent}</bdi>,
    note && <i>{note}</i>,
  ];
  return (
    <td class={outcome}>{match.games > 0 ? <a href={linkOf(bot, opponent)}>{content}</a> : <div>{content}</div>}</td>
  );
}

/** The rounds that no bracket shows. A round-robin's one round is its crosstable. */
function tabledRounds({ format, rounds, mainRounds }: Tournament): TournamentRound[] {
  const main = rounds.filter(({ stage }) => stage === "main");
  const playoff = rounds.filter(({ stage }) => stage === "playoff");
  const undrawn = (bracket: TournamentRound[]) =>
    bracket.filter(({ matches }) => matches.length > 2 ** (DRAWN_ROUNDS - 1));
  return [
    ...(format === "knockout" ? undrawn(main) : mainRounds > 1 || format === "swiss" ? main : []),
    ...undrawn(playoff),
  ];
}

/** Each bot's way through the rounds, for the bots in `rows`: whom it met, and the score from its side. */
export function RoundsCard({ report, rows, linkTo }: Props & { rows: Window }) {
  const rounds = tabledRounds(report);
  if (rounds.length === 0) return null;
  const linkOf = pairingLinks(report, linkTo);
  const matchesOf = rounds.map(
    ({ matches }) => new Map(matches.flatMap((match) => match.bots.map((bot) => [bot, match]))),
  );
  const isPartial = report.format === "swiss" && rounds.length < report.mainRounds;
  return (
    <Card
      title="Rounds"
      aside={isPartial ? `${rounds.length} of ${report.mainRounds} so far` : "Each bot's score, and its opponent"}
    >
      <Table label="Matches in each round" class="crosstable rounds">
        <tr>
          <th>Bot</th>
          {rounds.map(({ title }) => (
            <th scope="col">{title}</th>
          ))}
        </tr>
        {report.standings.slice(rows.from, rows.to).map(({ name, version, rank }) => (
          <tr>
            <th scope="row">
              <small>{rank}</small> <BotLink linkTo={linkTo} name={name} version={version} rules={report.rules} />
            </th>
            {matchesOf.map((matches) => (
              <RoundCell bot={name} match={matches.get(name)} linkOf={linkOf} />
            ))}
          </tr>
        ))}
      </Table>
    </Card>
  );
}
