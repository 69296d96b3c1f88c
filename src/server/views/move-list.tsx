import type { GameRecord } from "../../../protocol/record.js";
import type { Notation } from "../../notation/stones.js";
import { isBlunder, type TurnToken, turnTokens } from "../../notation/turns.js";
import { Chip } from "./stone.js";
import { blunderText } from "./verdicts.js";
import { duration, outcomeText, resultText } from "./words.js";

export interface MoveListProps {
  record: GameRecord;
  notation: Notation;
  /** How many stones the board shows. */
  stones: number;
  /** Without it the moves are plain text. */
  onGo?: (stones: number) => void;
}

function Turn({ turn, record, stones, onGo }: MoveListProps & { turn: TurnToken }) {
  return (
    <div class="turn">
      {turn.stones.map(({ index, text }, at) => {
        const move = record.moves[index];
        const isLast = at === turn.stones.length - 1;
        const current = index === stones - 1;
        const kind = `move${isBlunder(move) ? " blunder" : move.mark ? " forced" : ""}`;
        const words = [
          <span class="stone-text">{text + (isLast ? turn.signs : "") + (!isLast || turn.ending ? "," : "")}</span>,
          <small>{index < record.opening ? "opening" : move.ms === undefined ? "" : duration(move.ms)}</small>,
        ];
        return onGo ? (
          <button
            type="button"
            class={kind}
            aria-current={current ? "step" : undefined}
            // The list is one stop for the Tab key; the arrow keys move within it.
            tabindex={index === Math.max(0, stones - 1) ? 0 : -1}
            onClick={() => onGo(index + 1)}
          >
            {words}
          </button>
        ) : (
          <span class={kind} aria-current={current ? "step" : undefined}>
            {words}
          </span>
        );
      })}
      {turn.ending && <span class="move ending">{turn.ending}</span>}
    </div>
  );
}

function Remarks({ index, record, notation }: MoveListProps & { index: number }) {
  const { player, comment } = record.moves[index];
  const blunder = blunderText(record, index, notation);
  return (
    <p class={blunder ? "remark blunder" : "remark"}>
      <Chip colour={player} />
      <span>
        {blunder} {comment && <q dir="auto">{comment}</q>}
      </span>
    </p>
  );
}

/** The transcript as numbered lines, each with its comments under it. */
export function MoveList(props: MoveListProps) {
  const { record, notation, onGo } = props;
  const lines: TurnToken[][] = [];
  for (const turn of turnTokens(record, notation)) lines[turn.number - 1] = [...(lines[turn.number - 1] ?? []), turn];
  return (
    <section class="moves" aria-label="Moves" tabindex={onGo ? undefined : 0}>
      <ol>
        {lines.map((turns, at) => (
          <li>
            <span class="number">{at + 1}</span>
            {turns.map((turn) => (
              <Turn {...props} turn={turn} />
            ))}
            {turns
              .flatMap((turn) => turn.stones)
              .filter(({ index }) => record.moves[index].comment || isBlunder(record.moves[index]))
              .map(({ index }) => (
                <Remarks {...props} index={index} />
              ))}
          </li>
        ))}
      </ol>
      {record.result !== "*" && (
        <p class="result">
          <strong>{resultText(record.result)}</strong>
          <span>{outcomeText(record)}</span>
        </p>
      )}
    </section>
  );
}
