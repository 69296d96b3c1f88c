import type { Problem } from "../../../protocol/api.js";
import { type GamePage, gameQuerySchema, pageQuerySchema } from "../../../protocol/api.js";
import type { GameRecord } from "../../../protocol/record.js";
import { winnerOf } from "../../game/types.js";
import { NOTATIONS } from "../../notation/stones.js";
import { Downloads } from "../views/game-facts.js";
import { type GameState, GameView } from "../views/game-view.js";
import { gamePath, tournamentPath } from "../views/paths.js";
import { Chip } from "../views/stone.js";
import { endingText, playerName, resultText } from "../views/words.js";
import { Input, Refused } from "./fields.js";
import { attempt, checked, Form } from "./forms.js";
import { BotLink, Empty, Heading, Older, Scroller, When } from "./parts.js";
import { newPages, type Site } from "./site.js";

const ROWS = 30;
/** Drawing a longer game here would hold up the clocks, so that is left to the browser. */
const MAX_DRAWN_STONES = 200;

function Players({ game, bot }: { game: GameRecord; bot: string | undefined }) {
  const sides = [
    { colour: 1, name: game.red, version: game.redVersion },
    { colour: 2, name: game.yellow, version: game.yellowVersion },
  ];
  return (
    <>
      {sides.map(
        ({ colour, name, version }) =>
          name !== bot && (
            <td class={!bot && winnerOf(game.result) === colour ? "side winner" : "side"}>
              <Chip colour={colour} /> <BotLink name={name} version={version} />
            </td>
          ),
      )}
    </>
  );
}

function verdictFor(game: GameRecord, bot: string): string {
  const winner = winnerOf(game.result);
  return !winner ? "Drawn" : playerName(game, winner) === bot ? "Won" : "Lost";
}

/** With `bot`, the games as that bot saw them. */
export function GameTable({ games, bot }: { games: GameRecord[]; bot?: string }) {
  if (games.length === 0) return <Empty>No games yet.</Empty>;
  return (
    <Scroller label="Table of games">
      <table>
        <thead>
          <tr>
            <th>Result</th>
            {bot ? <th>Opponent</th> : [<th>Red</th>, <th>Yellow</th>]}
            <th>Ended</th>
            {!bot && <th>Rules</th>}
            <th class="figure">Stones</th>
            <th class="figure">Played</th>
          </tr>
        </thead>
        <tbody>
          {games.map((game) => (
            <tr>
              <td>
                <a
                  class={`result-link ${bot ? verdictFor(game, bot).toLowerCase() : ""}`}
                  href={gamePath(game.id)}
                  title="Replay this game"
                >
                  {bot ? verdictFor(game, bot) : resultText(game.result)}
                </a>
              </td>
              <Players game={game} bot={bot} />
              <td class="muted">{endingText(game)}</td>
              {!bot && <td>{game.rules}</td>}
              <td class="figure">{game.moves.length}</td>
              <td class="figure muted">{game.date && <When date={game.date} />}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </Scroller>
  );
}

/** A game at the position that `move` asks for, or else at its end. The script `game.tsx` makes it move. */
export function Replay({ record, stored, form }: { record: GameRecord; stored: boolean; form: Form }) {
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
        {record.moves.length <= MAX_DRAWN_STONES ? <GameView {...state} /> : <Empty>A script draws this game.</Empty>}
      </div>
    </>
  );
}

export const titleOf = (record: GameRecord): string => `${playerName(record, 1)} v ${playerName(record, 2)}`;

export const gamePages = ({ arena, show }: Site) =>
  newPages()
    .get("/games", async (context) => {
      const form = await Form.of(context);
      const filter = Object.fromEntries(Object.keys(gameQuerySchema.shape).map((name) => [name, form.text(name)]));
      const cursor = form.text("cursor");
      const about = filter.tournament
        ? [
            "Of ",
            <a href={tournamentPath(encodeURIComponent(filter.tournament))}>one tournament</a>,
            ", the newest first.",
          ]
        : "The newest first.";
      const listPage = ({ games, next }: GamePage, problem?: Problem) =>
        show(
          context,
          { title: "Games", status: problem?.status },
          <div class="stack">
            <Heading title="Games" about={about}>
              {games.length > 0 && <Downloads label="Download these games" query={filter} />}
            </Heading>
            <form class="card field-row" action="/games">
              {filter.tournament && <input type="hidden" name="tournament" value={filter.tournament} />}
              <Input name="bot" label="Bot" form={form} placeholder="Any" />
              <Input name="opponent" label="Opponent" form={form} placeholder="Any" />
              <Input name="rules" label="Rules" form={form} placeholder="Any" />
              <button type="submit">Filter</button>
            </form>
            <Refused problem={problem} />
            <div class="card flush">
              <GameTable games={games} />
              <Older path="/games" query={{ ...filter, cursor }} next={next} />
            </div>
          </div>,
        );
      return attempt(
        arena,
        async () =>
          listPage(await arena.games.list({ ...filter, ...checked(pageQuerySchema, { cursor, limit: ROWS }) })),
        (problem) => listPage({ games: [], next: null }, problem),
      );
    })
    .get("/games/:id", async (context) => {
      const record = await arena.games.get(context.req.param("id"));
      return show(
        context,
        { title: titleOf(record), script: "game.tsx" },
        <Replay record={record} stored form={await Form.of(context)} />,
      );
    });
