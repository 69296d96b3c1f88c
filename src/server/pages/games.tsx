import type { Problem } from "../../../protocol/api.js";
import { type GamePage, gameQuerySchema } from "../../../protocol/api.js";
import type { GameRecord } from "../../../protocol/record.js";
import { winnerOf } from "../../game/types.js";
import { NOTATIONS } from "../../notation/stones.js";
import { Downloads } from "../views/game-facts.js";
import { type GameState, GameView } from "../views/game-view.js";
import { gamePath, type Linked, type LinkTo, tournamentPath } from "../views/paths.js";
import { Chip } from "../views/stone.js";
import { endingText, playerName, resultText } from "../views/words.js";
import { Input, Refused } from "./fields.js";
import type { Form } from "./forms.js";
import { BotLink, Empty, Heading, Older, Table, When } from "./parts.js";
import type { Page } from "./site.js";

/** The browser draws a longer game, because drawing it here would delay the games being played. */
const MAX_DRAWN_STONES = 200;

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
export function GameTable({ games, bot, linkTo }: Linked & { games: GameRecord[]; bot?: string }) {
  if (games.length === 0) return <Empty>No games yet.</Empty>;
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
          <td class="muted">{endingText(game)}</td>
          {!bot && <td>{game.rules}</td>}
          <td class="figure">{game.moves.length}</td>
          <td class="figure muted">{game.date && <When date={game.date} />}</td>
        </tr>
      ))}
    </Table>
  );
}

/** A game at the position that `move` asks for, or else at its end. The script `game.tsx` makes it move. */
export function Replay({ record, stored, form, linkTo }: Linked & { record: GameRecord; stored: boolean; form: Form }) {
  const asked = form.number("move");
  const state: GameState = {
    record,
    stored,
    stones:
      asked !== undefined && Number.isInteger(asked)
        ? Math.max(0, Math.min(record.moves.length, asked))
        : record.moves.length,
    notation: NOTATIONS.find((name) => name === form.text("notation")) ?? "centre",
  };
  return (
    <>
      <h1 class="unseen">{titleOf(record)}</h1>
      <div id="game" data-state={JSON.stringify(state)}>
        {record.moves.length <= MAX_DRAWN_STONES ? (
          <GameView linkTo={linkTo} {...state} />
        ) : (
          <Empty>A script draws this game.</Empty>
        )}
      </div>
    </>
  );
}

export const titleOf = (record: GameRecord): string => `${playerName(record, 1)} v ${playerName(record, 2)}`;

/** A game, at the position that `form` asks for. */
export const gamePage = ({ record, form }: { record: GameRecord; form: Form }, linkTo: LinkTo): Page => ({
  title: titleOf(record),
  script: "game.tsx",
  body: <Replay record={record} stored form={form} linkTo={linkTo} />,
});

export const filterIn = (form: Form): Record<string, string | undefined> =>
  Object.fromEntries(Object.keys(gameQuerySchema.shape).map((name) => [name, form.text(name)]));

/** The games that match the filter in `form`, or the problem with that filter. */
export function gamesPage(
  { games, next, form, problem }: GamePage & { form: Form; problem?: Problem },
  linkTo: LinkTo,
): Page {
  const filter = filterIn(form);
  const tournament = filter.tournament && linkTo(tournamentPath(encodeURIComponent(filter.tournament)));
  const about = tournament
    ? ["Of ", <a href={tournament}>one tournament</a>, ", the newest first."]
    : "The newest first.";
  const body = (
    <div class="stack">
      <Heading title="Games" about={about}>
        {games.length > 0 && <Downloads linkTo={linkTo} label="Download these games" query={filter} />}
      </Heading>
      <form class="card field-row" action={linkTo("/games")}>
        {filter.tournament && <input type="hidden" name="tournament" value={filter.tournament} />}
        <Input name="bot" label="Bot" form={form} placeholder="Any" />
        <Input name="opponent" label="Opponent" form={form} placeholder="Any" />
        <Input name="rules" label="Rules" form={form} placeholder="Any" />
        <button type="submit">Filter</button>
      </form>
      <Refused problem={problem} />
      <div class="card flush">
        <GameTable linkTo={linkTo} games={games} />
        <Older linkTo={linkTo} path="/games" query={{ ...filter, cursor: form.text("cursor") }} next={next} />
      </div>
    </div>
  );
  return { title: "Games", status: problem?.status, body };
}
