import type { GameLogs } from "../../../protocol/api.js";
import type { GameRecord, MoveRecord } from "../../../protocol/record.js";
import { estimateText } from "../../solver/estimates.js";
import { figure } from "../../support/numbers.js";
import { Chip } from "./stone.js";
import { colourClass, playerName } from "./words.js";

export const hasEstimates = (moves: MoveRecord[]): boolean => moves.some(({ info }) => info?.value !== undefined);

/** Each bot's `value` as a line over the solver's strip. As there, up is good for Red. */
export function EstimateLines({ moves }: { moves: MoveRecord[] }) {
  if (!hasEstimates(moves)) return null;
  return (
    <svg class="estimates" viewBox={`0 -1 ${moves.length} 2`} preserveAspectRatio="none" aria-hidden="true">
      {[1, 2].map((colour) => {
        const points = moves.flatMap(({ player, info }, index) => {
          if (player !== colour || info?.value === undefined) return [];
          // A pasted game may hold any number.
          const value = Math.max(-1, Math.min(1, info.value));
          return `${index + 1} ${(colour === 1 ? -value : value).toFixed(2)}`;
        });
        const paths = { line: `M${points.join("L")}`, dots: points.map((point) => `M${point}h0`).join("") };
        return (
          points.length > 0 && (
            <g class={colourClass(colour)}>
              {Object.entries(paths).map(([kind, d]) =>
                ["edge", "core"].map((part) => <path class={`${kind} ${part}`} d={d} />),
              )}
            </g>
          )
        );
      })}
    </svg>
  );
}

interface ThoughtsProps {
  record: GameRecord;
  stones: number;
  logs?: GameLogs["logs"] | undefined;
}

/** What a bot said about the last stone on the board. At the end, the log of a reply that placed no stone follows. */
export function Thoughts({ record, stones, logs = [] }: ThoughtsProps) {
  const { moves } = record;
  if (logs.length === 0 && !moves.some(({ info, retries }) => info ?? retries)) return null;
  const move = moves.at(stones > 0 ? stones - 1 : moves.length);
  const numbers = Object.entries(move?.info ?? {});
  const shown = logs.filter(({ stone }) => stone === stones - 1 || (stone === stones && stones === moves.length));
  const isSilent = numbers.length === 0 && !shown.some(({ stone }) => stone < stones);
  return (
    <div class="thoughts card">
      <div class="said">
        {move ? (
          <p>
            <Chip colour={move.player} /> <bdi>{playerName(record, move.player)}</bdi>
            {move.retries && ` needed ${move.retries + 1} tries`}
            {isSilent && !move.retries && " said nothing about this stone."}
          </p>
        ) : (
          <p class="muted">Step to a move to see what its bot said about it.</p>
        )}
        {numbers.length > 0 && (
          <dl>
            {numbers.map(([name, number]) => (
              <div>
                <dt>
                  <bdi>{name}</bdi>
                </dt>
                <dd>{name === "value" ? estimateText(number) : figure(number)}</dd>
              </div>
            ))}
          </dl>
        )}
      </div>
      {shown.map(({ player, stone, text }, at) => {
        const isRefused = stone === moves.length || shown[at + 1]?.stone === stone;
        const title = `Log of ${playerName(record, player)}${isRefused ? ", from a reply that placed no stone" : ""}`;
        return (
          <div class="log">
            <p class="strip-note">{title}. Only its owner and the admin see it.</p>
            <pre tabindex={0}>{text}</pre>
          </div>
        );
      })}
    </div>
  );
}
