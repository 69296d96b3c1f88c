import type { Position } from "../../game/position.js";
import type { Cell } from "../../game/types.js";
import type { VisibleArea } from "../../game/view.js";
import { axisText, type Notation, rowLetter, stoneText } from "../../notation/stones.js";
import { counted } from "../../support/numbers.js";
import { CELL, completeLines, drawnArea, entrySide, facePath } from "./board-geometry.js";
import { Stone } from "./stone.js";
import { colourClass } from "./words.js";

export interface BoardProps {
  position: Position;
  /** Default: the area that this position needs. */
  area?: VisibleArea;
  /** How the axes are labelled. Without it they are not. */
  notation?: Notation;
  /** Whether the last stone is seen to fall. */
  falls?: boolean;
  /** Cells that would have been better than the last stone's. */
  better?: Cell[];
  /** Lines that were completed later in the game. */
  coming?: (readonly number[])[];
  /** Makes each legal move a button. */
  onPlay?: (index: number) => void;
}

type SliceProps = BoardProps & { area: VisibleArea; slice: number; lines: (readonly number[])[] };

const RIM = 16;
const AXIS = 44;
/** With more columns than this, a labelled board scrolls sideways on a phone instead of shrinking below a fingertip. */
const WIDE_COLUMNS = 9;
const LEAST_CELL_PIXELS = 28;

const range = (length: number): number[] => Array.from({ length }, (_, at) => at);

const centreOf = ({ column, row }: Cell, { left, rows }: VisibleArea) => ({
  x: CELL * (column - left + 0.5),
  y: CELL * (rows - row - 0.5),
});

const isShown = ({ column, row, slice = 0 }: Cell, { area, slice: drawn }: SliceProps): boolean =>
  slice === drawn && column >= area.left && column < area.left + area.columns && row < area.rows;

/** The group reaches from the board's edge to the cell, so CSS can animate the fall by moving it by its own size. */
function FallingStone({ position, area, index }: SliceProps & { index: number }) {
  const { x, y } = centreOf(position.shape.cellAt(index), area);
  const side = entrySide(position);
  const edge = { top: "V0", bottom: `V${CELL * area.rows}`, left: "H0", right: `H${CELL * area.columns}` }[side];
  return (
    <g class={`falling from-${side}`}>
      <path d={`M${x} ${y}${edge}`} fill="none" />
      <Stone colour={position.cells[index]} x={x} y={y} />
    </g>
  );
}

function Marks(props: SliceProps) {
  const { position, area, lines, better = [], coming = [], falls } = props;
  const { shape, moves, variant } = position;
  const shown = (cells: Cell[]) => cells.filter((cell) => isShown(cell, props)).map((cell) => centreOf(cell, area));
  const at = (indices: readonly number[]) => shown(indices.map((index) => shape.cellAt(index)));
  const strokeOf = (line: readonly number[]) => {
    const [from, to] = at([line[0], line[line.length - 1]]);
    return to ? `M${from.x} ${from.y}L${to.x} ${to.y}` : [];
  };
  const strokes = lines.flatMap(strokeOf);
  const deciding = position.decidingCells();
  return (
    <g class={falls ? "marks after-fall" : "marks"}>
      {at(deciding.length > 0 ? deciding : moves.slice(-1)).map(({ x, y }) => (
        <circle class={deciding.length > 0 ? "deciding" : "latest"} cx={x} cy={y} r="42" />
      ))}
      <g class={variant.goal.lineEnds ? "winning-line" : "scoring-lines"}>
        {strokes.length > 0 && ["edge", "core"].map((part) => <path class={part} d={strokes.join("")} />)}
      </g>
      {coming.length > 0 && (
        <g class="coming-line">
          {["edge", "core"].map((part) => (
            <path class={part} d={coming.flatMap(strokeOf).join("")} />
          ))}
        </g>
      )}
      {shown(better).map(({ x, y }) => (
        <g class="better">
          <circle cx={x} cy={y} r="27" />
          <path d={`M${x - 13} ${y + 1}l9 9 17-19`} />
        </g>
      ))}
    </g>
  );
}

function Targets(props: SliceProps) {
  const { position, area, notation, onPlay } = props;
  const { needsRow } = position.variant.entry;
  const cells = position.legalMoves().filter((cell) => isShown(cell, props));
  return (
    <g class={`targets ${colourClass(position.player)}`}>
      {cells.map((cell) => {
        const { x, y } = centreOf(cell, area);
        const play = (): void => onPlay?.(position.find(cell));
        return (
          // biome-ignore lint/a11y/useSemanticElements: SVG has no button element.
          <g
            key={needsRow ? `${x} ${y}` : x}
            role="button"
            tabindex={0}
            aria-label={`Play ${stoneText(position.rules, cell, notation)}`}
            onClick={play}
          >
            <rect
              x={x - 50}
              y={needsRow ? y - 50 : 0}
              width={CELL}
              height={needsRow ? CELL : CELL * area.rows}
              rx="20"
            />
            <circle cx={x} cy={y} r="30" />
          </g>
        );
      })}
    </g>
  );
}

function Slice(props: SliceProps) {
  const { position, area, notation, falls, onPlay, slice } = props;
  const { shape, moves, cells, rules, variant } = position;
  const [width, height] = [CELL * area.columns, CELL * area.rows];
  const lettered = notation && (notation === "long" || variant.entry.needsRow);
  const [left, below] = [RIM + (lettered ? AXIS : 0), RIM + (notation ? AXIS : 0)];
  const stones = moves.filter((index) => isShown(shape.cellAt(index), props));
  // A line through several slices cannot be drawn, so the other stones are dimmed instead.
  const fades = (index: number): boolean =>
    rules.depth > 1 && position.outcome?.termination === "line" && !props.lines.some((line) => line.includes(index));
  const name = rules.depth > 1 ? `Slice ${axisText(slice, rules.depth, notation ?? "centre")}` : "Board";
  const label = `${name} with ${counted(stones.length, "stone")}`;
  const scrolls = notation !== undefined && area.columns > WIDE_COLUMNS;
  return (
    <div class="slice" tabindex={scrolls && !onPlay ? 0 : undefined}>
      <svg
        width={scrolls ? Math.ceil((LEAST_CELL_PIXELS * (left + width + RIM)) / CELL) : undefined}
        viewBox={`${-left} ${-RIM} ${left + width + RIM} ${RIM + height + below}`}
        role={onPlay ? "group" : "img"}
        aria-label={label}
      >
        <rect class="holes" width={width} height={height} />
        <g>
          {stones.map((index) =>
            falls && index === moves[moves.length - 1] ? (
              <FallingStone key={`falling ${index}`} {...props} index={index} />
            ) : (
              <Stone key={index} colour={cells[index]} faded={fades(index)} {...centreOf(shape.cellAt(index), area)} />
            ),
          )}
        </g>
        <path class="face" d={facePath(area)} />
        <rect
          class="rim"
          x={-RIM / 2}
          y={-RIM / 2}
          width={width + RIM}
          height={height + RIM}
          rx="14"
          stroke-width={RIM}
        />
        <g>{[<Marks key={`${moves.length} ${falls}`} {...props} />]}</g>
        <g class="axes">
          {notation &&
            range(area.columns).map((at) => (
              <text x={CELL * (at + 0.5)} y={height + RIM + AXIS / 2 + 3}>
                {axisText(area.left + at, rules.width, notation)}
              </text>
            ))}
          {lettered &&
            range(area.rows).map((row) => (
              <text x={-RIM - AXIS / 2} y={height - CELL * (row + 0.5)}>
                {rowLetter(row)}
              </text>
            ))}
        </g>
        {onPlay && <Targets {...props} />}
      </svg>
      {rules.depth > 1 && notation && <p>{name}</p>}
    </div>
  );
}

/** A position under any rules: one drawing, or one for each slice of a board in three dimensions. */
export function Board(props: BoardProps) {
  const { position, area = drawnArea(position) } = props;
  const { depth } = position.rules;
  const lines = completeLines(position);
  const layout = depth > 1 ? ` sliced across-${Math.ceil(Math.sqrt(depth))}` : "";
  return (
    <div class={`board${layout}${area.columns > WIDE_COLUMNS ? " wide" : ""}`}>
      {range(depth).map((slice) => (
        <Slice key={slice} {...props} area={area} slice={slice} lines={lines} />
      ))}
    </div>
  );
}
