import type { GameLogs } from "../../../protocol/api.js";
import type { GameRecord } from "../../../protocol/record.js";
import { Position } from "../../game/position.js";
import { NOTATIONS, type Notation, stoneText } from "../../notation/stones.js";
import { isBlunder } from "../../notation/turns.js";
import { counted } from "../../support/numbers.js";
import { Board } from "./board.js";
import { drawnArea } from "./board-geometry.js";
import { Downloads, GameFacts } from "./game-facts.js";
import { IconButton } from "./icons.js";
import { MoveList } from "./move-list.js";
import type { Linked, Query } from "./paths.js";
import { PlayerBar } from "./player-bar.js";
import { Strip, valueIn } from "./strip.js";
import { hasEstimates, Thoughts } from "./thoughts.js";
import { blunderText, leaderAfter, leaderText } from "./verdicts.js";
import { capitalised, colourClass, duration, outcomeText, playerName } from "./words.js";

/** Everything that a game's page shows. The server draws it first, and hands it to the script. */
export interface GameState {
  record: GameRecord;
  /** Whether this arena played the game. If not, it was pasted. */
  stored: boolean;
  /** Those that the reader may see. */
  logs?: GameLogs["logs"] | undefined;
  /** For a pasted game: the parameters of the address that holds it. */
  address?: Query | undefined;
  /** How many stones are on the board. */
  stones: number;
  notation: Notation;
  /** The address of this position. */
  link?: string | undefined;
  falls?: boolean;
  playing?: boolean;
  analysing?: boolean;
  /** Why the analysis was refused. */
  fault?: string | undefined;
}

export interface GameActions {
  go(stones: number): void;
  togglePlay(): void;
  setNotation(notation: Notation): void;
  analyse(): void;
}

type Props = GameState & Linked & { on?: GameActions };

function Commentary({ record, stones, notation, playing, position }: Props & { position: Position }) {
  const move = record.moves[stones - 1];
  const atEnd = stones === record.moves.length && record.result !== "*";
  const text = move && stoneText(position.rules, move, notation);
  const time = move?.ms === undefined ? "" : ` in ${duration(move.ms)}`;
  const verdict = move && (blunderText(record, stones - 1, notation) || (!atEnd && leaderText(leaderAfter(move))));
  return (
    <p class="commentary" aria-live={playing ? "off" : "polite"}>
      <strong>
        {atEnd
          ? `${outcomeText(record)}.`
          : move
            ? stones <= record.opening
              ? `The opening puts a ${colourClass(move.player)} stone at ${text}.`
              : `${playerName(record, move.player)} plays ${text}${time}.`
            : record.opening > 0
              ? `The opening sets the first ${counted(record.opening, "stone")}.`
              : "Red begins."}
      </strong>{" "}
      <span class={move && isBlunder(move) ? "blunder" : undefined}>{verdict || ""}</span>
    </p>
  );
}

function AnalysisNote({ record, analysing, fault, on, linkTo }: Props) {
  if (!record.analysis && linkTo.exported) return <p class="strip-note">The solver has not seen this game.</p>;
  if (analysing) return <p class="strip-note">The solver is at work…</p>;
  if (record.analysis && !fault) {
    return (
      <p class="strip-note">
        Who wins with best play. <b class="blunder">?</b> is a blunder, and from <b class="forced">#</b> on a win is
        forced. {record.analysis === "partial" && "Hatched positions were beyond the solver's limit."}
      </p>
    );
  }
  return (
    <p class="strip-note">
      {fault ?? "The solver has not seen this game yet."}{" "}
      <button type="button" class="small" onClick={on?.analyse}>
        Analyse it now
      </button>
    </p>
  );
}

function Sharing({ record, stored, address, link, linkTo }: Props) {
  return (
    <div class="sharing">
      {link && (
        <div class="field">
          <label for="position-link">Link to this position</label>
          <div class="copyable">
            <input id="position-link" readonly value={link} />
            <button type="button" data-copy="position-link">
              Copy
            </button>
          </div>
        </div>
      )}
      {stored ? (
        <Downloads linkTo={linkTo} label="Download" query={{ game: record.id }} />
      ) : (
        <Downloads linkTo={linkTo} label="Download" path="/analysis" query={address ?? {}} />
      )}
    </div>
  );
}

export function GameView(props: Props) {
  const { record, stored, stones, notation, falls, playing, on, linkTo } = props;
  const { moves, rules } = record;
  const position = Position.after(rules, moves.slice(0, stones));
  const move = moves[stones - 1];
  const go = (to: number): void => on?.go(to);
  const [atStart, atEnd] = [stones === 0, stones === moves.length];
  return (
    <div class="game">
      <div class="game-board">
        <PlayerBar game={record} position={position} atEnd={atEnd} linkTo={stored ? linkTo : undefined} />
        <Board
          position={position}
          area={drawnArea(Position.after(rules, moves))}
          notation={notation}
          falls={falls}
          better={move && isBlunder(move) ? move.best : undefined}
        />
      </div>
      <div class="game-panel card">
        <div class="panel-head">
          <h2>Moves</h2>
          <select aria-label="Notation" onChange={(event) => on?.setNotation(valueIn(event) as Notation)}>
            {NOTATIONS.map((name) => (
              <option value={name} selected={name === notation}>
                {capitalised(name)} notation
              </option>
            ))}
          </select>
        </div>
        <MoveList record={record} notation={notation} stones={stones} onGo={go} />
        <Commentary {...props} position={position} />
        <div class="controls">
          <IconButton icon="first" label="First position" spent={atStart} onClick={() => go(0)} />
          <IconButton icon="back" label="Previous move" spent={atStart} onClick={() => go(stones - 1)} />
          <IconButton
            icon={playing ? "pause" : "play"}
            label={playing ? "Pause" : "Autoplay"}
            onClick={on?.togglePlay}
          />
          <IconButton icon="forward" label="Next move" spent={atEnd} onClick={() => go(stones + 1)} />
          <IconButton icon="last" label="Last position" spent={atEnd} onClick={() => go(moves.length)} />
        </div>
      </div>
      <div class="game-strip card">
        <Strip moves={moves} stones={stones} onGo={go} />
        <AnalysisNote {...props} />
        {hasEstimates(moves) && <p class="strip-note">The lines show what each bot believed. Up is good for Red.</p>}
      </div>
      <Thoughts record={record} stones={stones} logs={props.logs} />
      <div class="game-facts card">
        <GameFacts linkTo={linkTo} record={record} stored={stored} />
        <Sharing {...props} />
      </div>
    </div>
  );
}
