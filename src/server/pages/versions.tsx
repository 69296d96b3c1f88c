import type { Bot } from "../../../protocol/api.js";
import type { BotData } from "../../results/page-data.js";
import type { Gain } from "../../results/rated-versions.js";
import { count } from "../../support/numbers.js";
import type { Linked } from "../views/paths.js";
import { Card, Table, When } from "./parts.js";
import { Rating, recordText } from "./standings.js";

const LISTED_VERSIONS = 10;
/** The games of the match that is offered. They measure a lead to within about 70 Elo. */
const MATCH_GAMES = 100;

function Verdict({ gain: { over, elo, error95, los }, version }: { gain: Gain; version: number }) {
  const verdict =
    Math.abs(elo) > error95
      ? `Version ${version} is ${elo > 0 ? "better" : "worse"} than version ${over}.`
      : `It is not yet clear whether version ${version} is better than version ${over}.`;
  const chance = los > 0.99 ? "over 99" : los < 0.01 ? "under 1" : Math.round(100 * los);
  return (
    <p>
      <strong>{verdict}</strong> It is rated {count(Math.abs(elo))} ± {count(error95)} points{" "}
      {elo < 0 ? "lower" : "higher"}, and the chance that it is the stronger is {chance}%.
    </p>
  );
}

type VersionsProps = Linked & BotData["progress"] & { bot: Bot; rules: string };

/** Whether the latest version is better, and the record of each. */
export function Versions({ bot: { name, version, status }, rules, versions, gain, noMatch, linkTo }: VersionsProps) {
  const previous = `${name}@${version - 1}`;
  const match = { bot: name, opponent: previous, rules, games: MATCH_GAMES };
  return (
    <Card title="Versions" aside={versions.length > LISTED_VERSIONS && `The latest ${LISTED_VERSIONS}`}>
      <div class="verdict-line">
        {gain ? (
          <Verdict gain={gain} version={version} />
        ) : (
          <p>They can be compared once the latest and an earlier one have rated games on {rules}.</p>
        )}
        {noMatch ? (
          <p class="muted">
            Version {version - 1} cannot play a match against it. {noMatch}
          </p>
        ) : (
          ["online", "offline"].includes(status) && (
            <a class="button" href={linkTo("/tournaments/new", match)}>
              Play it against version {version - 1}
            </a>
          )
        )}
      </div>
      <Table label="The record of each version">
        <tr>
          <th>Version</th>
          <th class="figure">Rating</th>
          <th class="figure">W – D – L</th>
          <th class="figure">Started</th>
        </tr>
        {versions
          .slice(-LISTED_VERSIONS)
          .reverse()
          .map(({ number, createdAt, standing }) => (
            <tr>
              <th scope="row">
                <a href={linkTo("/games", { bot: `${name}@${number}`, rules })}>v{number}</a>
              </th>
              <td class="figure">{standing ? <Rating row={standing} /> : "–"}</td>
              <td class="figure">{standing ? recordText(standing) : "–"}</td>
              <td class="figure muted">
                <When date={createdAt} />
              </td>
            </tr>
          ))}
      </Table>
    </Card>
  );
}
