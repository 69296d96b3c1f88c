import type { Child } from "hono/jsx";
import type { GameRecord } from "../../../protocol/record.js";
import { winnerOf } from "../../game/types.js";
import { gamePath, type Linked } from "../views/paths.js";
import { Chip } from "../views/stone.js";
import { endingText, resultText } from "../views/words.js";
import { BotLink, Empty, Table, When } from "./parts.js";

/** A bot's colour in a game. Against an old version of itself, it is the newer one. */
const colourOf = ({ red, yellow, redVersion = 1, yellowVersion = 1 }: GameRecord, bot: string): number =>
  (red === yellow ? redVersion > yellowVersion : red === bot) ? 1 : 2;

function Players({ game, bot, linkTo }: Linked & { game: GameRecord; bot: string | undefined }) {
  const sides = [
    { colour: 1, name: game.red, version: game.redVersion },
    { colour: 2, name: game.yellow, version: game.yellowVersion },
  ];
  return (
    <>
      {sides.map(
        ({ colour, name, version }) =>
          !(bot && colour === colourOf(game, bot)) && (
            <td class={!bot && winnerOf(game.result) === colour ? "side winner" : "side"}>
              <Chip colour={colour} /> <BotLink linkTo={linkTo} name={name} version={version} />
            </td>
          ),
      )}
    </>
  );
}

function verdictFor(game: GameRecord, bot: string): string {
  const winner = winnerOf(game.result);
  return !winner ? "Drawn" : winner === colourOf(game, bot) ? "Won" : "Lost";
}

/** If `bot` is given, each result is shown from that bot's side. */
export function GameTable({
  games,
  bot,
  none = "No games yet.",
  linkTo,
}: Linked & { games: GameRecord[]; bot?: string; none?: Child }) {
  if (games.length === 0) return <Empty>{none}</Empty>;
  return (
    <Table label="Table of games">
      <tr>
        <th>Result</th>
        {bot ? <th>Opponent</th> : [<th>Red</th>, <th>Yellow</th>]}
        <th>Ended</th>
        {!bot && <th>Rules</th>}
        <th class="figure">Stones</th>
        <th class="figure">Played</th>
      </tr>
      {games.map((game) => (
        <tr>
          <td>
            <a
              class={`result-link ${bot ? verdictFor(game, bot).toLowerCase() : ""}`}
              href={linkTo(gamePath(game.id))}
              title="Replay this game"
            >
              {bot ? verdictFor(game, bot) : resultText(game.result)}
            </a>
          </td>
          <Players linkTo={linkTo} game={game} bot={bot} />
          <td class="muted wraps">{endingText(game)}</td>
          {!bot && <td>{game.rules}</td>}
          <td class="figure">{game.moves.length}</td>
          <td class="figure muted">{game.date && <When date={game.date} />}</td>
        </tr>
      ))}
    </Table>
  );
}
