import type { GameRecord } from "../../../../protocol/record.js";
import type { ShowMatch } from "../../../../protocol/show.js";
import { Position } from "../../../game/position.js";
import { seededRandom } from "../../../game/random.js";
import { isBlunder } from "../../../notation/turns.js";
import { Board } from "../board.js";
import { drawnArea } from "../board-geometry.js";
import { PlayerBar } from "../player-bar.js";
import { outcomeText, pointsText } from "../words.js";

const HUES = 8;

/** A bot's initials, on a colour that its name picks. */
export function Badge({ name }: { name: string }) {
  const words = name.match(/[\p{L}\p{N}]+/gu) ?? [name];
  const initials = words.slice(0, 2).map((word) => /^\d{1,2}$/.exec(word)?.[0] ?? [...word][0]);
  return (
    <span class={`badge hue-${Math.floor(seededRandom(name)() * HUES)}`} aria-hidden="true">
      {initials.join("").toUpperCase()}
    </span>
  );
}

export function verdictOf({ winner, decidedBy, thirdPlace }: ShowMatch, isFinal: boolean): string {
  if (winner === null) return "The match is drawn.";
  const wins = `${winner} ${thirdPlace ? "takes third place" : isFinal ? "wins the final" : "wins the match"}`;
  if (decidedBy === "seed") return `Still level after the tie-break. ${wins} as the better seed.`;
  return `${wins}${decidedBy === "tie-break" ? " in a tie-break" : decidedBy === "walkover" ? " by a walkover" : ""}.`;
}

export interface FaceOffProps {
  match: ShowMatch;
  /** A line under each name. */
  about: string[];
  /** Which of the two stands on the left, as it does in the game: Red. */
  left: number;
}

/** The two bots face to face, and the score once `match` has one. */
export function FaceOff({ match, about, left }: FaceOffProps) {
  const { bots, points, winner, decidedBy } = match;
  const score = `${pointsText(points[left])} – ${pointsText(points[1 - left])}`;
  const sides = bots.map((name, at) => (
    <div class={`contender${winner === null ? "" : winner === name ? " victor" : " beaten"}`}>
      <Badge name={name} />
      <strong dir="auto">{name}</strong>
      <span>{about[at]}</span>
    </div>
  ));
  return (
    <div class="face-off">
      {sides[left]}
      {decidedBy === null ? (
        <p class="against">v</p>
      ) : (
        <p class={score.length > 7 ? "long-score" : "match-score"}>{score}</p>
      )}
      {sides[1 - left]}
    </div>
  );
}

export interface GameProps {
  record: GameRecord;
  stones: number;
  falls: boolean;
  /** Whether this is a look back at the turning point. */
  looksBack: boolean;
}

export function Game({ record, stones, falls, looksBack }: GameProps) {
  const { moves, rules } = record;
  const position = Position.after(rules, moves.slice(0, stones));
  const move = moves[stones - 1];
  return (
    <div class={looksBack ? "show-game looks-back" : "show-game"}>
      <PlayerBar game={record} position={position} atEnd={stones === moves.length && !looksBack} />
      <Board
        position={position}
        area={drawnArea(Position.after(rules, moves))}
        notation="centre"
        falls={falls}
        better={looksBack && move && isBlunder(move) ? move.best : undefined}
      />
    </div>
  );
}

export function gameCaption(record: GameRecord, stones: number): string {
  if (stones === record.moves.length) return `${outcomeText(record)}.`;
  return stones > record.opening ? `Stone ${stones}` : record.opening > 0 ? "The given opening" : "Red begins";
}
