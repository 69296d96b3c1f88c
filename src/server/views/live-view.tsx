import type { GameRecord } from "../../../protocol/record.js";
import { Position } from "../../game/position.js";
import type { Cell } from "../../game/types.js";
import { Board } from "./board.js";
import { drawnArea } from "./board-geometry.js";
import { IconButton } from "./icons.js";
import { gamePath, type Linked } from "./paths.js";
import { PlayerBar } from "./player-bar.js";
import { ago, outcomeText, type Players } from "./words.js";

/** A game that is in play has the result `*`. One that was followed to its end has no date. */
export interface WatchedGame extends Players, Pick<GameRecord, "id" | "result" | "termination" | "date"> {
  moves: Cell[];
}

export interface LiveState {
  rules: string;
  /** Only this tournament's games are shown. */
  tournament?: string | undefined;
  /** A game that is silent for this long is no longer being played. */
  silenceMs: number;
  game: WatchedGame | undefined;
  stones: number;
  falls?: boolean;
  paused?: boolean;
  /** The stream of events is broken. */
  unreachable?: boolean;
  /** A game was shown, and was abandoned. */
  hadGame?: boolean;
}

export const watched = ({
  id,
  red,
  yellow,
  redVersion,
  yellowVersion,
  result,
  termination,
  date,
  moves,
}: GameRecord): WatchedGame => ({
  ...{ id, red, yellow, redVersion, yellowVersion, result, termination, date },
  moves: moves.map(({ column, row, slice }) => ({ column, row, slice })),
});

function headingOf({ game, paused, unreachable, hadGame }: LiveState): string {
  if (unreachable) return "No connection";
  if (!game) return hadGame ? "No game in play" : "No game yet";
  if (paused) return "Paused";
  return game.result === "*" ? "Live" : game.date ? "Replay" : "Just finished";
}

export function LiveView(props: LiveState & Linked & { onPause?: () => void }) {
  const { rules, game, stones, falls, paused, onPause, linkTo } = props;
  const position = Position.after(rules, game?.moves.slice(0, stones) ?? []);
  const heading = headingOf(props);
  const over = game && game.result !== "*";
  const atEnd = stones === game?.moves.length;
  return (
    <div class="live">
      <div class="panel-head">
        <h2 class={heading === "Live" ? "on-air" : undefined}>{heading}</h2>
        <span class="muted">{game?.date ? `played ${ago(game.date)}` : ""}</span>
        {game && <IconButton icon={paused ? "play" : "pause"} label={paused ? "Go on" : "Pause"} onClick={onPause} />}
      </div>
      <div>{game && <PlayerBar game={game} position={position} atEnd={atEnd} linkTo={linkTo} />}</div>
      <Board position={position} area={game && drawnArea(Position.after(rules, game.moves))} falls={falls} />
      <p class="live-foot">
        <span>
          {props.unreachable
            ? "The arena cannot be reached, so this page may be out of date. It keeps trying."
            : !game
              ? "The next game will appear here."
              : over && atEnd
                ? outcomeText({ ...game, rules })
                : `Stone ${stones}`}
        </span>
        {over && <a href={linkTo(gamePath(game.id))}>Open this game</a>}
      </p>
    </div>
  );
}
