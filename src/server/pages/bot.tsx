import type { Evidence } from "../../../protocol/evidence.js";
import { type BotData, windowOf } from "../../results/page-data.js";
import { counted } from "../../support/numbers.js";
import { Downloads } from "../views/game-facts.js";
import { botPath, type LinkTo, managePath } from "../views/paths.js";
import { Blunders, Figures, Rivals } from "./bot-cards.js";
import { ReplyChart } from "./charts.js";
import { GameTable } from "./game-table.js";
import { HeldBack } from "./held-back.js";
import { Card, Empty, Heading, Pager, Status, Tabs, When } from "./parts.js";
import { RatingChart } from "./rating-chart.js";
import type { Page } from "./site.js";
import { rowLink } from "./standings.js";
import { ThoughtCards } from "./thought-cards.js";
import { Versions } from "./versions.js";

const RIVALS = 10;

/** `owned` and `outage` are given only for the bot's owner and the admin, and `label` for the admin. */
export function botPage(
  data: BotData & {
    owned?: boolean;
    label?: string | undefined;
    heldBack?: string | undefined;
    outage?: Evidence | undefined;
  },
  linkTo: LinkTo,
): Page {
  const { bot, house, rules, tabs, row, ranked, progress, rivals, form, query, owned, outage } = data;
  const { name, version } = bot;
  const charted = progress.versions.filter(({ points }) => points.length > 0);
  const shown = windowOf(rivals.length, RIVALS, query.page);
  const manageLink = owned ? linkTo(managePath(name)) : linkTo("/sign-in", { next: managePath(name) });
  const about = [
    <Status status={bot.status} />,
    ` · version ${version} · `,
    bot.author && ["by ", <bdi>{bot.author}</bdi>, " · "],
    house ? `house bot: ${house.description}` : ["joined ", <When date={bot.createdAt} />],
    data.label && [" · invited as ", <bdi>{data.label}</bdi>],
  ];
  const body = (
    <div class="stack">
      <Heading title={name} about={about}>
        <Tabs label="Rules" current={rules} tabs={tabs.map((tab) => [tab, linkTo(botPath(name), { rules: tab })])} />
        {house && (
          <a class="button" href={linkTo("/play", { bot: house.name, rules })}>
            Play against it
          </a>
        )}
        {data.hasGames && <Downloads linkTo={linkTo} label="Download its games" query={{ bot: name }} />}
        {(owned || !house) && (
          <a class={owned ? "button primary" : "button"} href={manageLink}>
            {owned ? "Manage" : "Sign in to manage"}
          </a>
        )}
      </Heading>
      {bot.description && (
        <p class="prose" dir="auto">
          {bot.description}
        </p>
      )}
      <HeldBack reason={data.heldBack} />
      {outage && (
        <p class="notice refused">
          It is offline. {outage.cause} <a href={linkTo(managePath(name))}>See the evidence</a>.
        </p>
      )}
      {bot.disqualified && <p class="notice refused">The admin has disqualified it. Its games count in no rating.</p>}
      {row && <Figures row={row} among={ranked} link={linkTo.exported ? undefined : rowLink(linkTo, name, rules)} />}
      {version > 1 && <Versions linkTo={linkTo} bot={bot} rules={rules} {...progress} />}
      <div class="columns uneven">
        <Card title="Rating over time" aside="With its 95% interval">
          {charted.flatMap(({ points }) => points).length > 1 ? (
            <RatingChart versions={charted} numbered={version > 1} />
          ) : (
            <Empty>
              {bot.status === "retired"
                ? "It retired before it had a chart."
                : `The chart begins after its next rated games on ${rules}.`}
            </Empty>
          )}
        </Card>
        <Card title="Reply times" aside={form.replies && `In its last ${counted(form.sampled, "game")}`}>
          {form.replies ? <ReplyChart {...form.replies} /> : <Empty>It has made no move on {rules} yet.</Empty>}
        </Card>
        <Card title="Recent games" aside={<a href={linkTo("/games", { bot: name })}>All its games</a>}>
          <GameTable linkTo={linkTo} games={form.games} bot={name} />
        </Card>
        <Card title="Head to head" aside="Rated games, the hardest opponents first">
          {rivals.length > 0 ? (
            <Rivals
              linkTo={linkTo}
              rivals={rivals.slice(shown.from, shown.to)}
              bot={`${name}@${version}`}
              rules={rules}
            />
          ) : (
            <Empty>It has no rated game on {rules} yet.</Empty>
          )}
          <Pager noun="opponents" shown={shown} href={(page) => linkTo(botPath(name), { rules, page })} />
        </Card>
      </div>
      <ThoughtCards linkTo={linkTo} info={data.info} scope="In all games of this version" form={form} />
      <Card title="Worst blunders" aside={form.analysed > 0 && `In ${counted(form.analysed, "recent game")}`}>
        {form.blunders.length > 0 ? (
          <Blunders linkTo={linkTo} blunders={form.blunders} />
        ) : (
          <Empty>
            {form.analysed > 0 ? "The solver found none." : "None of its recent games has been analysed yet."}
          </Empty>
        )}
      </Card>
    </div>
  );
  return { title: name, body };
}
