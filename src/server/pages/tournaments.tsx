import type { TournamentPage } from "../../../protocol/api.js";
import type { TournamentSummary } from "../../../protocol/results.js";
import { FORMATS } from "../../formats/index.js";
import { type TournamentData, windowOf } from "../../results/page-data.js";
import { counted } from "../../support/numbers.js";
import { Downloads } from "../views/game-facts.js";
import { type LinkTo, showPath, tournamentPath } from "../views/paths.js";
import { clockText } from "../views/words.js";
import type { Controls } from "./contest-controls.js";
import { Crosstable, NAMED_COLUMNS } from "./crosstable.js";
import { LiveCard } from "./live-card.js";
import { Card, Empty, Heading, Older, Pager, When } from "./parts.js";
import { BracketCard, bracketIn, NARROW_ROUNDS, RoundsCard } from "./rounds.js";
import type { Page } from "./site.js";
import { Standings } from "./standings.js";
import { EntryList, nameOf, Progress, TournamentTable } from "./tournament-cards.js";

/** The standings' rows on a page, and the crosstable's rows and columns. */
const SIDE = 24;

const OPENINGS: Record<TournamentSummary["openings"], string> = {
  none: "no openings",
  random: "random openings",
  balanced: "balanced openings",
  file: "given openings",
};

export function tournamentsPage(
  { tournaments, next, cursor }: TournamentPage & { cursor?: string | undefined },
  linkTo: LinkTo,
): Page {
  const body = (
    <>
      <Heading title="Tournaments" about="Each pairing plays the same openings, once with either colour.">
        <a class="button primary" href={linkTo("/tournaments/new")}>
          New tournament
        </a>
      </Heading>
      <div class="card flush">
        {tournaments.length > 0 ? (
          <TournamentTable linkTo={linkTo} tournaments={tournaments} />
        ) : (
          <Empty>
            <h2>No tournaments yet</h2>
            <p>The admin can start one, and so can the owner of a bot that plays in it.</p>
          </Empty>
        )}
        <Older linkTo={linkTo} path="/tournaments" query={{ cursor }} next={next} />
      </div>
    </>
  );
  return { title: "Tournaments", body };
}

/** `own` is the bot of whoever is signed in, and `controls` are what they can do. */
export function tournamentPage(
  data: TournamentData & { own?: string | undefined; controls?: Controls },
  linkTo: LinkTo,
): Page {
  const { summary, report, pending, bots, latest, query, own, controls } = data;
  const { id, rules, clock, gamesPerPairing, openings, startedAt } = summary;
  const [rows, columns] = [query.page, query.columns].map((page) =>
    windowOf(report?.standings.length ?? 0, SIDE, page),
  );
  const path = tournamentPath(id);
  const isWide = bots > NAMED_COLUMNS;
  const crosstable = report && report.crosstable.length > 0 && (
    <Card title="Crosstable" aside="Points of the row against the column">
      <Crosstable linkTo={linkTo} report={report} rows={rows} columns={columns} />
      <Pager noun="opponents" shown={columns} href={(page) => linkTo(path, { ...query, columns: page })} />
    </Card>
  );
  const tree = bracketIn(report);
  const bracket = report && tree && <BracketCard linkTo={linkTo} report={report} tree={tree} />;
  const isBracketWide = !linkTo.exported && (tree?.rounds.length ?? 0) > NARROW_ROUNDS;
  const kind = `${FORMATS[summary.format].title} on ${rules}`;
  const terms = [
    summary.name !== kind && kind,
    summary.playoff && `playoff of ${summary.playoff}`,
    startedAt && counted(bots, "bot"),
    gamesPerPairing && `${counted(gamesPerPairing, "game")} a pairing`,
    OPENINGS[openings],
    clockText(clock),
  ];
  const body = (
    <>
      <Heading
        title={nameOf(summary)}
        about={[terms.filter(Boolean).join(" · "), startedAt && [" · started ", <When date={startedAt} />]]}
      >
        <div id="tournament-actions" class="actions" data-fresh>
          {controls?.actions}
        </div>
        <a class="button" href={linkTo(showPath(id))}>
          Watch the show
        </a>
        <a class="button" href={linkTo("/games", { tournament: id })}>
          Its games
        </a>
        <div id="tournament-downloads" class="actions" data-fresh>
          {summary.games > 0 && <Downloads linkTo={linkTo} label="Download all" query={{ tournament: id }} />}
        </div>
      </Heading>
      <div class="beside-live">
        <div id="tournament" class="stack" data-fresh>
          <Progress linkTo={linkTo} summary={summary} report={report} />
          {!startedAt && (
            <EntryList linkTo={linkTo} entries={report?.entries}>
              {controls?.entering}
            </EntryList>
          )}
          {!isBracketWide && bracket}
          <div class="card flush" hidden={!startedAt} data-pending={pending ? "" : undefined}>
            {report ? (
              <Standings
                linkTo={linkTo}
                kind="tournament"
                rows={report.standings.slice(rows.from, rows.to)}
                rules={rules}
                rounds={report.rounds}
                own={own}
              />
            ) : (
              <Empty>The standings are being worked out.</Empty>
            )}
            {report?.rankedBy === "rating" && (
              <p class="footnote">
                Ranked by rating. Points decide only once every bot has played the same full schedule.
              </p>
            )}
            {report?.rankedBy === "bracket" && <p class="footnote">Ranked by how far each bot came in the bracket.</p>}
            <Pager noun="bots" shown={rows} href={(page) => linkTo(path, { ...query, page })} />
          </div>
          {!isWide && crosstable}
        </div>
        {!linkTo.exported && <LiveCard linkTo={linkTo} rules={rules} clock={clock} tournament={id} latest={latest} />}
      </div>
      <div id="rounds" class="stack" data-fresh>
        {isBracketWide && bracket}
        {report && <RoundsCard linkTo={linkTo} report={report} rows={rows} />}
      </div>
      {isWide && (
        <div id="crosstable" data-fresh>
          {crosstable}
        </div>
      )}
      {controls && <div class="contest-forms">{controls.forms}</div>}
    </>
  );
  return { title: nameOf(summary), script: "live.tsx", body };
}
