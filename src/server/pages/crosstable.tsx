import { splitVersion } from "../../../protocol/names.js";
import type { Tournament } from "../../../protocol/results.js";
import type { Window } from "../../results/window.js";
import { count } from "../../support/numbers.js";
import type { Linked, LinkTo } from "../views/paths.js";
import { pointsText } from "../views/words.js";
import { BotLink, Table } from "./parts.js";

/** Up to this many columns are headed by names. If there are more, they are headed by numbers. */
export const NAMED_COLUMNS = 8;

/** Makes the link to the games between two of a tournament's bots. */
export function pairingLinks({ id, standings }: Tournament, linkTo: LinkTo): (bot: string, opponent: string) => string {
  const hasOldVersions = standings.some(({ name }) => splitVersion(name).number);
  const versions = new Map(standings.map(({ name, version }) => [name, version]));
  const filterOf = (name: string) => (hasOldVersions ? `${splitVersion(name).name}@${versions.get(name)}` : name);
  return (bot, opponent) => linkTo("/games", { tournament: id, bot: filterOf(bot), opponent: filterOf(opponent) });
}

/** What each row's bot scored against each column's. A cell leads to those games. */
export function Crosstable({
  report,
  rows,
  columns,
  linkTo,
}: Linked & { report: Tournament; rows: Window; columns: Window }) {
  const { standings, crosstable, rules } = report;
  const opponents = standings.slice(columns.from, columns.to);
  const linkOf = pairingLinks(report, linkTo);
  const named = opponents.length <= NAMED_COLUMNS;
  return (
    <Table label="Points in each pairing" class="crosstable">
      <tr>
        <th>Bot</th>
        {opponents.map(({ name }, at) => (
          <th scope="col" title={name}>
            {named ? name : columns.from + at + 1}
          </th>
        ))}
      </tr>
      {standings.slice(rows.from, rows.to).map(({ name: bot, version }, row) => (
        <tr>
          <th scope="row">
            <small>{rows.from + row + 1}</small> <BotLink linkTo={linkTo} name={bot} version={version} rules={rules} />
          </th>
          {opponents.map(({ name: opponent }, column) => {
            const { points, games } = crosstable[rows.from + row][columns.from + column];
            if (games === 0) return <td class={bot === opponent ? "self" : undefined} />;
            const score = `${pointsText(points)}–${pointsText(games - points)}`;
            return (
              <td class={["behind", "level", "ahead"][Math.sign(2 * points - games) + 1]}>
                <a href={linkOf(bot, opponent)} title={`${bot} v ${opponent}: ${count(games)} games`}>
                  {score}
                </a>
              </td>
            );
          })}
        </tr>
      ))}
    </Table>
  );
}
