import { pageQuerySchema } from "../../../protocol/api.js";
import type { TournamentSummary } from "../../../protocol/results.js";
import { findTournament } from "../../arena/games.js";
import { TournamentViews } from "../../arena/tournament-views.js";
import { counted } from "../../support/numbers.js";
import { Downloads } from "../views/game-facts.js";
import { tournamentPath, withQuery } from "../views/paths.js";
import { clockText } from "../views/words.js";
import { Crosstable, NAMED_COLUMNS } from "./crosstable.js";
import { Action } from "./fields.js";
import { checked } from "./forms.js";
import { LiveCard } from "./live-card.js";
import { Card, Empty, Heading, Older, Pager, When, windowOf } from "./parts.js";
import { all, newPages, ownBot, type PageContext, type Site } from "./site.js";
import { Standings } from "./standings.js";
import { nameOf, Progress, TournamentTable } from "./tournament-cards.js";

const LISTED = 30;
/** The standings' rows on a page, and the crosstable's rows and columns. */
const SIDE = 24;

const OPENINGS: Record<TournamentSummary["openings"], string> = {
  none: "no openings",
  random: "random openings",
  balanced: "balanced openings",
  file: "given openings",
};

export function tournamentPages({ arena, limits, show }: Site) {
  const { tournaments, store, games } = arena;
  const reports = new TournamentViews(arena);

  async function listPage(context: PageContext): Promise<Response> {
    const cursor = context.req.query("cursor");
    const found = await tournaments.list(checked(pageQuerySchema, { cursor, limit: LISTED }));
    return show(
      context,
      { title: "Tournaments" },
      <>
        <Heading title="Tournaments" about="Each pairing plays the same openings, once with either colour.">
          <a class="button primary" href="/tournaments/new">
            New tournament
          </a>
        </Heading>
        <div class="card flush">
          {found.tournaments.length > 0 ? (
            <TournamentTable tournaments={found.tournaments} />
          ) : (
            <Empty>
              <h2>No tournaments yet</h2>
              <p>The admin can start one, and so can the owner of a bot that plays in it.</p>
            </Empty>
          )}
          <Older path="/tournaments" query={{ cursor }} next={found.next} />
        </div>
      </>,
    );
  }

  async function tournamentPage(context: PageContext, id: string): Promise<Response> {
    const stored = await findTournament(store, id);
    const [{ report, pending }, listed, latest] = await Promise.all([
      reports.of(stored),
      store.read.tournamentSummaries({ before: stored.id + 1, limit: 1 }),
      games.list({ tournament: id, limit: 1 }),
    ]);
    const [summary] = listed.tournaments;
    const { rules, clock, gamesPerPairing, openings, createdAt, status } = summary;
    const own = ownBot(arena, context);
    const managed = context.var.caller.role === "admin" || own?.id === stored.creator;
    const query = { page: context.req.query("page"), columns: context.req.query("columns") };
    const [rows, columns] = [query.page, query.columns].map((page) =>
      windowOf(report?.standings.length ?? 0, SIDE, page),
    );
    const path = tournamentPath(id);
    const isWide = stored.plan.entrants.length > NAMED_COLUMNS;
    const crosstable = report && report.crosstable.length > 0 && (
      <Card title="Crosstable" aside="Points of the row against the column">
        <Crosstable report={report} rows={rows} columns={columns} />
        <Pager noun="opponents" shown={columns} href={(page) => withQuery(path, { ...query, columns: page })} />
      </Card>
    );
    const terms = [
      counted(stored.plan.entrants.length, "bot"),
      gamesPerPairing && `${counted(gamesPerPairing, "game")} a pairing`,
      OPENINGS[openings],
      clockText(clock),
    ];
    return show(
      context,
      { title: nameOf(summary), script: "live.tsx" },
      <>
        <Heading
          title={nameOf(summary)}
          about={[terms.filter(Boolean).join(" · "), " · started ", <When date={createdAt} />]}
        >
          <div id="tournament-actions" data-fresh>
            {managed && status === "running" && (
              <Action path={`${path}/cancel`} label="Cancel" question="Cancel it? The games so far are kept." />
            )}
            {managed && ["incomplete", "cancelled"].includes(status) && (
              <Action path={`${path}/resume`} label="Resume" />
            )}
          </div>
          <a class="button" href={withQuery("/games", { tournament: id })}>
            Its games
          </a>
          <Downloads label="Download all" query={{ tournament: id }} />
        </Heading>
        <div class="beside-live">
          <div id="tournament" class="stack" data-fresh>
            <Progress summary={summary} report={report} />
            <div class="card flush" data-pending={pending ? "" : undefined}>
              {report ? (
                <Standings
                  kind="tournament"
                  rows={report.standings.slice(rows.from, rows.to)}
                  rules={rules}
                  own={own?.name}
                />
              ) : (
                <Empty>The standings are being worked out.</Empty>
              )}
              <Pager noun="bots" shown={rows} href={(page) => withQuery(path, { ...query, page })} />
            </div>
            {!isWide && crosstable}
          </div>
          <LiveCard rules={rules} clock={clock} tournament={id} latest={latest.games[0]} />
        </div>
        {isWide && (
          <div id="crosstable" data-fresh>
            {crosstable}
          </div>
        )}
      </>,
    );
  }

  return newPages()
    .get("/tournaments", listPage)
    .get("/tournaments/:id", (context) => tournamentPage(context, context.req.param("id")))
    .post("/tournaments/:id/:action{(?:cancel|resume)}", all(limits.tournament), async (context) => {
      const { id, action } = context.req.param();
      await tournaments[action as "cancel" | "resume"](context.var.caller, id);
      return context.redirect(tournamentPath(id), 303);
    });
}
