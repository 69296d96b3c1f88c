import type { BotsData } from "../../results/page-data.js";
import { counted } from "../../support/numbers.js";
import type { LinkTo } from "../views/paths.js";
import { Suggestions } from "./fields.js";
import { BotLink, Empty, Heading, Pager, Status, Table, When } from "./parts.js";
import type { Page } from "./site.js";

export function botsPage({ name, shown, bots, names = [] }: BotsData & { names?: string[] }, linkTo: LinkTo): Page {
  const body = (
    <>
      <Heading title="Bots" about={`${counted(shown.total, "bot")}, the newest first.`}>
        <form class="copyable" action={linkTo("/bots")}>
          <input
            type="search"
            name="name"
            value={name}
            aria-label="Name"
            placeholder="Part of a name"
            list="bot-names"
          />
          <Suggestions id="bot-names" options={names} />
          <button type="submit">Find</button>
        </form>
      </Heading>
      <div class="card flush">
        {bots.length === 0 ? (
          <Empty>
            <p>
              No bot has that in its name. <a href={linkTo("/bots")}>Show all bots</a>
            </p>
          </Empty>
        ) : (
          <Table label="Bots">
            <tr>
              <th>Bot</th>
              <th>Status</th>
              <th>Leaderboards</th>
              <th class="figure">Joined</th>
            </tr>
            {bots.map((bot) => (
              <tr>
                <th scope="row">
                  <BotLink linkTo={linkTo} name={bot.name} version={bot.version} />{" "}
                  {bot.house && <span class="tag">House</span>}
                  {bot.disqualified && <span class="tag">Disqualified</span>}
                </th>
                <td>
                  <Status status={bot.status} />
                </td>
                <td>{bot.rules.join(" · ") || "–"}</td>
                <td class="figure muted">
                  <When date={bot.createdAt} />
                </td>
              </tr>
            ))}
          </Table>
        )}
        <Pager noun="bots" shown={shown} href={(to) => linkTo("/bots", { name, page: to })} />
      </div>
    </>
  );
  return { title: "Bots", body };
}
