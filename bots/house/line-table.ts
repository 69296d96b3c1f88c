import type { Variant } from "../../src/game/variant.js";
import { memoize } from "../../src/support/memoize.js";

/** Urgencies of a cell where the mover, or the opponent, would complete a line that ends the game. */
export const OWN_LINE = 1e10;
export const OTHER_LINE = 1e6;

/**
 * What a stone is worth under one rules set. A line's state is one number, its Red stones plus
 * `connect + 1` times its Yellow ones. The tables by colour have a dummy at index 0.
 */
export interface LineTable {
  readonly lineCount: number;
  /** The lines through a cell run from `lines[first[cell]]` up to, but not including, `lines[first[cell + 1]]`. */
  readonly first: Int32Array;
  readonly lines: Int32Array;
  /** By colour: what its stone adds to a line's state. */
  readonly step: readonly number[];
  /** By colour and state: how much better that colour stands after adding a stone to the line. */
  readonly gain: readonly Float64Array[];
  /** By colour and state: how much it wants the cell, counting what the opponent would gain there. */
  readonly urgency: readonly Float64Array[];
}

function build({ shape, goal }: Variant): LineTable {
  const { connect } = shape;
  const through: number[][] = Array.from({ length: shape.size }, () => []);
  shape.lines.forEach((cells, line) => {
    for (const cell of cells) through[cell].push(line);
  });
  const first = new Int32Array(shape.size + 1);
  for (let cell = 0; cell < shape.size; cell++) first[cell + 1] = first[cell] + through[cell].length;

  // Only a line of one colour can still be completed. The linear term makes each stone count in very long lines too.
  const worth = (own: number, other: number): number =>
    own === 0 || other > 0 ? 0 : own + 4 ** Math.max(0, 4 - (connect - own));
  const gain = (own: number, other: number): number =>
    worth(own + 1, other) - worth(own, other) + worth(other, own) - worth(other, own + 1);
  const ends = (own: number): boolean => goal.lineEnds && own === connect - 1;
  const urgency = (own: number, other: number): number =>
    other === 0 && ends(own)
      ? OWN_LINE
      : own === 0 && ends(other)
        ? OTHER_LINE
        : gain(own, other) + gain(other, own) / 2;

  const byColour = (value: (own: number, other: number) => number): Float64Array[] =>
    [0, 1, 2].map((colour) =>
      Float64Array.from({ length: colour && (connect + 1) ** 2 }, (_, state) => {
        const [red, yellow] = [state % (connect + 1), Math.floor(state / (connect + 1))];
        return goal.lineValue * (colour === 1 ? value(red, yellow) : value(yellow, red));
      }),
    );
  return {
    lineCount: shape.lines.length,
    first,
    lines: Int32Array.from(through.flat()),
    step: [0, 1, connect + 1],
    gain: byColour(gain),
    urgency: byColour(urgency),
  };
}

export const lineTableOf: (variant: Variant) => LineTable = memoize(build, (variant) => variant.rules.name);
