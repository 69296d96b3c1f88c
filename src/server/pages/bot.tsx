import { HOUSE_BOTS } from "../../../bots/house/names.js";
import { mayManage } from "../../arena/access.js";
import { parseRules } from "../../game/rules.js";
import { houseBotAt } from "../../players/contestants.js";
import { counted } from "../../support/numbers.js";
import { Downloads } from "../views/game-facts.js";
import { botPath, withQuery } from "../views/paths.js";
import { Blunders, Figures, Rivals } from "./bot-cards.js";
import { RatingChart, ReplyChart } from "./charts.js";
import { GameTable } from "./games.js";
import { signInPath } from "./layout.js";
import { managePath } from "./manage.js";
import { Card, Empty, Heading, Pager, Status, Tabs, When, windowOf } from "./parts.js";
import { newPages, type Site } from "./site.js";

const RIVALS = 10;

export function botPages({ arena, show }: Site) {
  const { roster, views, store, leaderboards, settings } = arena;
  return newPages().get("/bots/:name", async (context) => {
    const stored = roster.named(context.req.param("name"));
    const { id, name, version, versionId } = stored;
    const bot = views.of(context.var.caller, stored);
    const house = houseBotAt(stored.url);
    const rules = parseRules(context.req.query("rules") || (bot.rules[0] ?? settings.defaultRules)).name;
    const [standings, history, rivals, form] = await Promise.all([
      leaderboards.standings(rules),
      store.read.ratingHistory(versionId, rules),
      store.read.headToHead(versionId, rules, settings.clock),
      store.read.recentForm({ id, name, version }, rules),
    ]);
    const row = standings.find((standing) => standing.id === versionId);
    const points = row ? [...history.filter(({ games }) => games < row.games), { ...row, at: Date.now() }] : history;
    const tabs = [...new Set([...bot.rules, ...(house ? leaderboards.rules : []), rules])];
    const shown = windowOf(rivals.length, RIVALS, context.req.query("page"));
    const owned = mayManage(context.var.caller, stored);
    const about = [
      <Status status={bot.status} />,
      ` · version ${version} · `,
      house ? `house bot: ${HOUSE_BOTS[house].description}` : ["joined ", <When date={bot.createdAt} />],
    ];
    return show(
      context,
      { title: name },
      <div class="stack">
        <Heading title={name} about={about}>
          <Tabs
            label="Rules"
            current={rules}
            tabs={tabs.map((tab) => [tab, withQuery(botPath(name), { rules: tab })])}
          />
          {house && (
            <a class="button" href={withQuery("/play", { bot: house, rules })}>
              Play against it
            </a>
          )}
          <Downloads label="Download its games" query={{ bot: name }} />
          {(owned || !house) && (
            <a
              class={owned ? "button primary" : "button"}
              href={owned ? managePath(name) : signInPath(managePath(name))}
            >
              {owned ? "Manage" : "Sign in to manage"}
            </a>
          )}
        </Heading>
        {bot.outage && (
          <p class="notice refused">
            It is offline. {bot.outage.cause} <a href={managePath(name)}>See the evidence</a>.
          </p>
        )}
        {row && <Figures row={row} among={standings.length} />}
        <div class="columns uneven">
          <Card title="Rating over time" aside="With its 95% interval">
            {points.length > 1 ? (
              <RatingChart points={points} />
            ) : (
              <Empty>The chart begins after its next rated games on {rules}.</Empty>
            )}
          </Card>
          <Card title="Reply times" aside={form.replies && `In its last ${counted(form.sampled, "game")}`}>
            {form.replies ? <ReplyChart {...form.replies} /> : <Empty>It has made no move on {rules} yet.</Empty>}
          </Card>
          <Card title="Recent games" aside={<a href={withQuery("/games", { bot: name })}>All its games</a>}>
            <GameTable games={form.games} bot={name} />
          </Card>
          <Card title="Head to head" aside="Rated games">
            {rivals.length > 0 ? (
              <Rivals rivals={rivals.slice(shown.from, shown.to)} bot={`${name}@${version}`} rules={rules} />
            ) : (
              <Empty>It has no rated game on {rules} yet.</Empty>
            )}
            <Pager noun="opponents" shown={shown} href={(page) => withQuery(botPath(name), { rules, page })} />
          </Card>
        </div>
        <Card title="Worst blunders" aside={form.analysed > 0 && `In ${counted(form.analysed, "recent game")}`}>
          {form.blunders.length > 0 ? (
            <Blunders blunders={form.blunders} />
          ) : (
            <Empty>
              {form.analysed > 0 ? "The solver found none." : "None of its recent games has been analysed yet."}
            </Empty>
          )}
        </Card>
      </div>,
    );
  });
}
