import { Position } from "../../src/game/index.js";

const WIN = 1000;
const WORTH = [0, 1, 4, 16];

/** Looks three stones ahead, and judges by open lines. With `isBlind` it knows of no falling diagonal. */
export const searcher = (isBlind) => (request) => {
  const { shape, cells } = Position.after(request.rules.name, request.moves);
  const { width, height } = shape;
  const lines = shape.lines.filter(([from, to]) => !isBlind || Math.abs(to - from) !== width - 1);
  function leadOf(colour) {
    let lead = 0;
    for (const line of lines) {
      const counts = [0, 0, 0];
      for (const cell of line) counts[cells[cell]]++;
      if (counts[colour] === 4) return WIN;
      if (counts[1] === 0 || counts[2] === 0) lead += WORTH[counts[colour]] - WORTH[counts[3 - colour]];
    }
    return lead;
  }
  function best(colour, depth) {
    let found;
    for (let column = 0; column < width; column++) {
      let row = 0;
      while (row < height && cells[row * width + column]) row++;
      if (row === height) continue;
      cells[row * width + column] = colour;
      const lead = leadOf(colour);
      const score = lead === WIN || depth === 1 ? lead + depth : -(best(3 - colour, depth - 1)?.score ?? 0);
      cells[row * width + column] = 0;
      if (!found || score > found.score) found = { column, score };
    }
    return found;
  }
  const { column, score } = best(request.you, 3);
  return { column, info: { value: Math.round(100 * Math.tanh(score / 40)) / 100, depth: 3 } };
};
