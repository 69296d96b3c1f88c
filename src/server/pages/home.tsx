import { parseRules } from "../../game/rules.js";
import type { HomeData } from "../../results/page-data.js";
import { count } from "../../support/numbers.js";
import type { Linked, LinkTo } from "../views/paths.js";
import { clockText, rulesText } from "../views/words.js";
import { Greeting, type GreetingProps } from "./greeting.js";
import { LiveCard } from "./live-card.js";
import { BotLink, Empty, Heading, Pager, Tabs } from "./parts.js";
import type { Page } from "./site.js";
import { rowLink, Standings } from "./standings.js";

const NAMED_NEWCOMERS = 12;

const NoRatings = ({ ladder, linkTo }: Linked & { ladder: boolean }) => (
  <Empty>
    <h2>No rated games yet</h2>
    <p>
      {ladder
        ? "The ladder pairs the bots that enter these rules, and their ratings appear here as they play."
        : "This arena's ladder is off, so ratings come from the admin's tournaments."}
    </p>
    <p class="actions">
      <a class="button primary" href={linkTo("/submit")}>
        Submit a bot
      </a>
      <a class="button" href={linkTo("/tournaments")}>
        See the tournaments
      </a>
    </p>
  </Empty>
);

const Newcomers = ({ names, linkTo }: Linked & { names: string[] }) =>
  names.length === 0 ? null : (
    <p class="footnote">
      Not rated yet:{" "}
      {names.slice(-NAMED_NEWCOMERS).map((name, at) => [at > 0 && ", ", <BotLink linkTo={linkTo} name={name} />])}
      {names.length > NAMED_NEWCOMERS && ` and ${count(names.length - NAMED_NEWCOMERS)} more`}.
    </p>
  );

export function homePage(data: HomeData & { greeting?: GreetingProps }, linkTo: LinkTo): Page {
  const { rules, clock, ladder, tabs, rows, shown, newcomers, latest, anchor, marked, ownElsewhere } = data;
  const body = (
    <>
      <Heading title="Leaderboard" about={`${rulesText(parseRules(rules))} ${clockText(clock)}.`}>
        <div id="rules-sets" data-fresh>
          <Tabs label="Rules" current={rules} tabs={tabs.map((tab) => [tab, linkTo("/", { rules: tab })])} />
        </div>
      </Heading>
      <div id="greeting" data-fresh>
        {data.greeting && <Greeting linkTo={linkTo} {...data.greeting} />}
      </div>
      <div class="beside-live">
        <div id="leaderboard" class="card flush" data-fresh>
          {shown.total === 0 ? (
            <NoRatings linkTo={linkTo} ladder={ladder} />
          ) : (
            <Standings linkTo={linkTo} kind="leaderboard" rows={rows} rules={rules} own={marked} />
          )}
          {ownElsewhere.length > 0 && (
            <p class="footnote">
              Yours on another page:{" "}
              {ownElsewhere.map((bot, at) => [at > 0 && ", ", <a href={rowLink(linkTo, bot, rules)}>{bot}</a>])}.
            </p>
          )}
          <Pager noun="bots" shown={shown} href={(page) => linkTo("/", { rules, page })} />
          <Newcomers linkTo={linkTo} names={newcomers} />
          {shown.total > 0 && (
            <p class="footnote">
              {anchor && `Ratings are measured from ${anchor.name}, at ${anchor.rating}. `}
              Where two bars overlap, the order is not yet certain. A bot marked ? has few games, and is placed by the
              low end of its bar.
            </p>
          )}
        </div>
        <LiveCard linkTo={linkTo} rules={rules} clock={clock} latest={latest} />
      </div>
    </>
  );
  return { title: `Leaderboard ${rules}`, script: "live.tsx", body };
}
