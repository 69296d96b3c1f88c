import { stripVTControlCharacters } from "node:util";

const fits = (text: string, width: number): boolean =>
  stripVTControlCharacters(text)
    .split("\n")
    .every((line) => line.length <= width);

/**
 * Draws `count` rounds in as few parts as fit `width`, with the fullest last.
 * `draw` gets a part's first round, and the one after its last.
 */
export function inParts(count: number, width: number, draw: (start: number, end: number) => string): string[] {
  const parts: string[] = [];
  for (let end = count; end > 0; ) {
    let start = end - 1;
    while (start > 0 && fits(draw(start - 1, end), width)) start--;
    parts.unshift(draw(start, end));
    end = start;
  }
  return parts;
}
