import type { GameRecord } from "../../../protocol/record.js";
import { Position } from "../../game/position.js";
import { type Colour, resultOf } from "../../game/types.js";
import { stoneText } from "../../notation/stones.js";
import { Board } from "./board.js";
import { Icon } from "./icons.js";
import { MoveList } from "./move-list.js";
import { analysisPath } from "./paths.js";
import { PlayerBar } from "./player-bar.js";
import { outcomeText, rulesText } from "./words.js";

/** A visitor's game against a house bot. Only the browser holds it. */
export interface PlayState {
  bot: string;
  rules: string;
  you: Colour;
  /** The cells played, the forced start included. */
  cells: number[];
  falls?: boolean;
  /** Why the bot's move did not come. */
  fault?: string | undefined;
}

export interface PlayActions {
  play(index: number): void;
  takeBack(): void;
  restart(): void;
  retry(): void;
}

export function positionOf({ rules, cells }: PlayState): Position {
  const position = new Position(rules);
  for (const index of cells) position.play(index);
  return position;
}

function recordOf({ bot, rules, you }: PlayState, { moves, cells, shape, outcome, variant }: Position): GameRecord {
  return {
    red: you === 1 ? "You" : bot,
    yellow: you === 2 ? "You" : bot,
    rules,
    result: outcome ? resultOf(outcome.winner) : "*",
    termination: outcome?.termination,
    opening: variant.forcedStart.length,
    moves: moves.map((index) => ({ player: cells[index] as Colour, ...shape.cellAt(index) })),
  };
}

function statusOf({ bot, you, fault }: PlayState, position: Position, record: GameRecord): string {
  const { outcome, player, stonesLeft, rules } = position;
  if (outcome) return `${outcomeText(record)}${outcome.winner === you ? "!" : "."}`;
  if (player !== you) return fault ?? `${bot} is thinking…`;
  const last = record.moves.at(-1);
  const reply = last && last.player !== you ? `${bot} played ${stoneText(rules, last)}. ` : "";
  return `${reply}Your move${stonesLeft > 1 ? `: ${stonesLeft} stones` : ""}.`;
}

export function PlayView({ on, ...state }: PlayState & { on?: PlayActions }) {
  const position = positionOf(state);
  const record = recordOf(state, position);
  const waiting = position.player !== state.you;
  return (
    <div class={waiting ? "game playing waiting" : "game playing"}>
      <div class="game-board">
        <PlayerBar game={record} position={position} atEnd />
        <Board position={position} notation="centre" falls={state.falls} onPlay={(index) => on?.play(index)} />
        <p class="rules-note">
          <strong>{state.rules}</strong> {rulesText(position.rules)}
        </p>
      </div>
      <div class="game-panel card">
        <div class="panel-head">
          <h2>Moves</h2>
          {position.outcome && <a href={analysisPath(record)}>Analyse this game</a>}
        </div>
        <MoveList record={record} notation="centre" stones={position.stones} />
        <p class="commentary" aria-live="polite">
          <strong>{statusOf(state, position, record)}</strong>{" "}
          {state.fault && (
            <button type="button" class="small" onClick={on?.retry}>
              Ask again
            </button>
          )}
        </p>
        <div class="controls">
          <button type="button" onClick={on?.takeBack}>
            <Icon name="undo" /> Take back
          </button>
          <button type="button" onClick={on?.restart}>
            Start again
          </button>
        </div>
      </div>
    </div>
  );
}
