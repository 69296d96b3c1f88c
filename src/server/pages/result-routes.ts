import { gameQuerySchema, pageQuerySchema } from "../../../protocol/api.js";
import { mayManage } from "../../arena/access.js";
import { logsFor } from "../../arena/game-logs.js";
import { botData, botsData, homeData, tournamentData } from "../../results/page-data.js";
import { type LinkTo, withQuery } from "../views/paths.js";
import { botPage } from "./bot.js";
import { botsPage } from "./bot-list.js";
import { controlsFor } from "./contest-controls.js";
import { attempt, checked, Form } from "./forms.js";
import { filterIn, gamePage, gamesPage } from "./games.js";
import { homePage } from "./home.js";
import { callerFor, newPages, ownBot, ownBots, type Page, type PageContext, type Site } from "./site.js";
import { tournamentPage, tournamentsPage } from "./tournaments.js";

const LISTED = 30;

const listFrom = (cursor: string | undefined) => checked(pageQuerySchema, { cursor, limit: LISTED });

/** The routes of the read-only pages. Each gets its data from the results, and adds what depends on who is signed in. */
export function resultPages({ arena, show }: Site) {
  const { results, roster, views, profile } = arena;

  function draw<Data>(context: PageContext, page: (data: Data, linkTo: LinkTo) => Page, data: NoInfer<Data>) {
    const { body, ...head } = page(data, withQuery);
    return show(context, head, body);
  }

  const suggested = () => ({ names: roster.current.map(({ name }) => name), rulesSets: results.leaderboards.rules });

  return newPages()
    .get("/", async (context) => {
      const own = ownBots(arena, context).map(({ name }) => name);
      const greeting = {
        title: profile.title,
        welcome: profile.welcome,
        upcoming: await results.tournaments.upcoming(),
      };
      return draw(context, homePage, { ...(await homeData(results, context.req.query(), own)), greeting });
    })
    .get("/bots", (context) => draw(context, botsPage, { ...botsData(results, context.req.query()), ...suggested() }))
    .get("/bots/:name", async (context) => {
      const { caller } = context.var;
      const bot = roster.named(context.req.param("name"));
      const data = await botData(results, bot.name, context.req.query());
      const { outage, heldBack, label } = views.of(caller, bot);
      return draw(context, botPage, { ...data, owned: mayManage(caller, bot), outage, heldBack, label });
    })
    .get("/games", async (context) => {
      const form = await Form.of(context);
      const list = () => {
        const result = checked(gameQuerySchema.pick({ result: true }), { result: form.text("result") || undefined });
        return results.games.list({ ...filterIn(form), ...result, ...listFrom(form.text("cursor")) });
      };
      return attempt(
        arena,
        async () => draw(context, gamesPage, { ...(await list()), form, ...suggested() }),
        (problem) => draw(context, gamesPage, { games: [], next: null, form, problem, ...suggested() }),
      );
    })
    .get("/games/:id", async (context) => {
      const record = await results.games.get(context.req.param("id"));
      // A browser may hold the tokens of both bots.
      const callers = [record.red, record.yellow].map((name) => callerFor(context, roster.find(name)?.id));
      const logs = await logsFor(arena, callers, record);
      return draw(context, gamePage, { record, logs, form: await Form.of(context) });
    })
    .get("/tournaments", async (context) => {
      const cursor = context.req.query("cursor");
      return draw(context, tournamentsPage, { ...(await results.tournaments.list(listFrom(cursor))), cursor });
    })
    .get("/tournaments/:id", async (context) => {
      const data = await tournamentData(results, context.req.param("id"), context.req.query());
      const controls = controlsFor(arena, context, data);
      return draw(context, tournamentPage, { ...data, own: ownBot(arena, context)?.name, controls });
    });
}
