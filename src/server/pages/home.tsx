import { parseRules } from "../../game/rules.js";
import { count } from "../../support/numbers.js";
import { withQuery } from "../views/paths.js";
import { clockText, rulesText } from "../views/words.js";
import { LiveCard } from "./live-card.js";
import { BotLink, Empty, Heading, Pager, Tabs, windowOf } from "./parts.js";
import { newPages, ownBot, type Site } from "./site.js";
import { Standings } from "./standings.js";

const ROWS = 50;
const NAMED_NEWCOMERS = 12;

const NoRatings = ({ ladder }: { ladder: boolean }) => (
  <Empty>
    <h2>No rated games yet</h2>
    <p>
      {ladder
        ? "The ladder pairs the bots that enter these rules, and their ratings appear here as they play."
        : "This arena's ladder is off, so ratings come from the admin's tournaments."}
    </p>
    <p class="actions">
      <a class="button primary" href="/submit">
        Submit a bot
      </a>
      <a class="button" href="/tournaments">
        See the tournaments
      </a>
    </p>
  </Empty>
);

const Newcomers = ({ names }: { names: string[] }) =>
  names.length === 0 ? null : (
    <p class="footnote">
      Not rated yet: {names.slice(-NAMED_NEWCOMERS).map((name, at) => [at > 0 && ", ", <BotLink name={name} />])}
      {names.length > NAMED_NEWCOMERS && ` and ${count(names.length - NAMED_NEWCOMERS)} more`}.
    </p>
  );

export function homePages({ arena, show }: Site) {
  const { views, games, roster, leaderboards, settings } = arena;
  return newPages().get("/", async (context) => {
    const rules = parseRules(context.req.query("rules") || settings.defaultRules);
    const { name } = rules;
    const [standings, latest] = await Promise.all([
      leaderboards.standings(name),
      games.list({ rules: name, limit: 1 }),
    ]);
    const shown = windowOf(standings.length, ROWS, context.req.query("page"));
    const rated = new Set(standings.map((row) => row.name));
    const newcomers = roster.current.filter((bot) => bot.rules.includes(name) && !rated.has(bot.name));
    const tabs = [...new Set([...leaderboards.rules, name])];
    return show(
      context,
      { title: `Leaderboard ${name}`, script: "live.tsx" },
      <>
        <Heading title="Leaderboard" about={`${rulesText(rules)} ${clockText(settings.clock)}.`}>
          <div id="rules-sets" data-fresh>
            <Tabs label="Rules" current={name} tabs={tabs.map((tab) => [tab, withQuery("/", { rules: tab })])} />
          </div>
        </Heading>
        <div class="beside-live">
          <div id="leaderboard" class="card flush" data-fresh>
            {standings.length === 0 ? (
              <NoRatings ladder={settings.ladder} />
            ) : (
              <Standings
                kind="leaderboard"
                rows={views.withStatus(name, standings.slice(shown.from, shown.to)).standings}
                rules={name}
                own={ownBot(arena, context)?.name}
              />
            )}
            <Pager noun="bots" shown={shown} href={(page) => withQuery("/", { rules: name, page })} />
            <Newcomers names={newcomers.map((bot) => bot.name)} />
            {standings.length > 0 && (
              <p class="footnote">
                Where two bars overlap, the order is not yet certain. Accuracy is the share of moves that kept the
                theoretical result, where some move would have thrown it away.
              </p>
            )}
          </div>
          <LiveCard rules={name} clock={settings.clock} latest={latest.games[0]} />
        </div>
      </>,
    );
  });
}
