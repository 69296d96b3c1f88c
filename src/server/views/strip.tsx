import type { MoveRecord } from "../../../protocol/record.js";
import { Chip } from "./stone.js";
import { EstimateLines } from "./thoughts.js";
import { leaderAfter, leaderText } from "./verdicts.js";
import { colourClass } from "./words.js";

/** The value of the control that an event came from. */
export const valueIn = (event: { target: unknown }): string => (event.target as { value: string }).value;

function barClass(move: MoveRecord | undefined): string {
  const leader = leaderAfter(move);
  return leader === undefined ? "unknown" : leader === 0 ? "drawn" : colourClass(leader);
}

/** Who was winning after each stone: Red above the line, Yellow below. The slider over it steps through the game. */
export function Strip({ moves, stones, onGo }: { moves: MoveRecord[]; stones: number; onGo?: (to: number) => void }) {
  return (
    <div class="strip">
      <div class="strip-key" aria-hidden="true">
        <Chip colour={1} />
        <Chip colour={2} />
      </div>
      <div class="strip-plot">
        <div class="bars" aria-hidden="true">
          {[undefined, ...moves].map((move) => (
            <span class={barClass(move)}>
              {move?.mark && <b class={move.mark === "#" ? "forced" : "blunder"}>{move.mark}</b>}
            </span>
          ))}
        </div>
        <EstimateLines moves={moves} />
        <input
          type="range"
          min="0"
          max={moves.length}
          value={String(stones)}
          aria-label="Stones played"
          aria-valuetext={`${stones} of ${moves.length}. ${leaderText(leaderAfter(moves[stones - 1]))}`}
          onInput={(event) => onGo?.(Number(valueIn(event)))}
        />
      </div>
    </div>
  );
}
