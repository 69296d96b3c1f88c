import type { LeaderboardRow } from "../../../protocol/results.js";
import { Position } from "../../game/position.js";
import { stoneText } from "../../notation/stones.js";
import type { Blunder } from "../../results/recent-form.js";
import type { HeadToHead } from "../../store/leaderboards.js";
import { count } from "../../support/numbers.js";
import { Board } from "../views/board.js";
import { gamePath, type Linked } from "../views/paths.js";
import { Chip } from "../views/stone.js";
import { blunderText } from "../views/verdicts.js";
import { duration, playerName } from "../views/words.js";
import { BotLink, Table } from "./parts.js";
import { Accuracy, Rating, recordText, share } from "./standings.js";

export const Figures = ({ row, among, link }: { row: LeaderboardRow; among: number; link: string | undefined }) => (
  <dl class="figures card headline">
    {[
      ["Rating", <Rating row={row} />],
      [
        "Rank",
        row.rank === null
          ? ["–", <small> while it does not play</small>]
          : [
              link ? (
                <a href={link} title="Its row on the leaderboard">
                  {count(row.rank)}
                </a>
              ) : (
                count(row.rank)
              ),
              <small> of {count(among)}</small>,
            ],
      ],
      ["Won – drawn – lost", recordText(row)],
      ["Accuracy against its opponents", <Accuracy row={row} />],
      ["Mean reply", row.replyMs === null ? "–" : duration(row.replyMs)],
      ["Forfeits", count(row.forfeits)],
    ].map(([name, figure]) => (
      <div>
        <dt>{name}</dt>
        <dd>{figure}</dd>
      </div>
    ))}
  </dl>
);

/** `bot` names the version, as in `alpha@2`. */
export const Rivals = ({
  rivals,
  bot,
  rules,
  linkTo,
}: Linked & { rivals: HeadToHead[]; bot: string; rules: string }) => (
  <Table label="Results against each opponent">
    <tr>
      <th>Opponent</th>
      <th class="figure">W – D – L</th>
      <th class="bar">Score</th>
    </tr>
    {rivals.map((rival) => {
      const { opponent, version, wins, draws, losses } = rival;
      const games = wins + draws + losses;
      return (
        <tr>
          <th scope="row">
            <BotLink linkTo={linkTo} name={opponent} version={version} rules={rules} />
          </th>
          <td class="figure">
            <a href={linkTo("/games", { bot, opponent: `${opponent}@${version}`, rules, rated: "true" })}>
              {recordText(rival)}
            </a>
          </td>
          <td class="bar">
            <div class="scored">
              <svg aria-hidden="true">
                <rect class="lost" width="100%" height="100%" />
                <rect class="drawn" width={share(wins + draws, games)} height="100%" />
                <rect class="won" width={share(wins, games)} height="100%" />
              </svg>
              <span>{Math.round((100 * (wins + draws / 2)) / games)}%</span>
            </div>
          </td>
        </tr>
      );
    })}
  </Table>
);

export const Blunders = ({ blunders, linkTo }: Linked & { blunders: Blunder[] }) => (
  <div class="blunders">
    {blunders.map(({ game, index }) => {
      const move = game.moves[index];
      const position = Position.after(game.rules, game.moves.slice(0, index + 1));
      return (
        <a href={linkTo(gamePath(game.id), { move: index + 1 })}>
          <Board position={position} better={move.best} />
          <strong>
            <Chip colour={move.player} /> {stoneText(position.rules, move)}? against{" "}
            {playerName(game, move.player === 1 ? 2 : 1)}
          </strong>
          <span>{blunderText(game, index, "centre")}</span>
        </a>
      );
    })}
  </div>
);
