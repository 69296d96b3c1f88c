import { nameKey } from "../../../protocol/names.js";
import { counted } from "../../support/numbers.js";
import { withQuery } from "../views/paths.js";
import { BotLink, Empty, Heading, Pager, Scroller, Status, When, windowOf } from "./parts.js";
import { newPages, type Site } from "./site.js";

const ROWS = 50;

export const botListPages = ({ arena: { roster, views }, show }: Site) =>
  newPages().get("/bots", (context) => {
    const { name = "", page } = context.req.query();
    const key = nameKey(name);
    const found = roster.all.filter((bot) => bot.nameKey.includes(key)).reverse();
    const shown = windowOf(found.length, ROWS, page);
    const bots = found.slice(shown.from, shown.to).map((bot) => views.of({ role: "anyone" }, bot));
    return show(
      context,
      { title: "Bots" },
      <>
        <Heading title="Bots" about={`${counted(found.length, "bot")}, the newest first.`}>
          <form class="copyable" action="/bots">
            <input type="search" name="name" value={name} aria-label="Name" placeholder="Part of a name" />
            <button type="submit">Find</button>
          </form>
        </Heading>
        <div class="card flush">
          {bots.length === 0 ? (
            <Empty>No bot has that in its name.</Empty>
          ) : (
            <Scroller label="Bots">
              <table>
                <thead>
                  <tr>
                    <th>Bot</th>
                    <th>Status</th>
                    <th>Leaderboards</th>
                    <th class="figure">Joined</th>
                  </tr>
                </thead>
                <tbody>
                  {bots.map((bot) => (
                    <tr>
                      <th scope="row">
                        <BotLink name={bot.name} version={bot.version} /> {bot.house && <span class="tag">House</span>}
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
                </tbody>
              </table>
            </Scroller>
          )}
          <Pager noun="bots" shown={shown} href={(to) => withQuery("/bots", { name, page: to })} />
        </div>
      </>,
    );
  });
