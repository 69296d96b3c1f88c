import type { TournamentSummary } from "../../../protocol/results.js";
import { queriesOn } from "../../results/queries.js";
import { summaryOf } from "../../results/summary.js";
import { findTournament } from "../../results/tournaments.js";
import { type LinkTo, withQuery } from "../views/paths.js";
import { type ShowState, ShowView } from "../views/show/show-view.js";
import { all, newPages, type Page, type Site } from "./site.js";

/** The show's title. Its script loads the rest. */
export function showPage({ id, name, rules }: TournamentSummary, linkTo: LinkTo): Page {
  const state: ShowState = {
    summary: { id, name, rules },
    scenes: [],
    at: 0,
    stones: 0,
    falls: false,
    playing: false,
    pace: 1,
  };
  const body = (
    <div id="show" data-state={JSON.stringify(state)}>
      <ShowView {...state} linkTo={linkTo} />
    </div>
  );
  return { title: `${name}: the show`, script: "show.ts", bare: true, body };
}

export function showPages({ arena: { results }, limits, show }: Site) {
  const { store } = results.source;
  return newPages()
    .get("/tournaments/:id/show", async (context) => {
      const { body, ...head } = showPage(summaryOf(await findTournament(store, context.req.param("id"))), withQuery);
      return show(context, head, body);
    })
    .get("/tournaments/:id/show/matches", all(limits.job), async (context) => {
      const tournament = await findTournament(store, context.req.param("id"));
      return context.json(await queriesOn(store).showData(tournament), 200, { "Cache-Control": "no-cache" });
    });
}
