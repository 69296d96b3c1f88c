import { colourName } from "../../notation/fault.js";
import { colourClass } from "./words.js";

/** A stone around a point, in a cell 100 wide. Red has a ring and Yellow a diamond, so they differ without colour. */
export const Stone = ({ colour, x, y, faded }: { colour: number; x: number; y: number; faded?: boolean }) => (
  <g class={`stone ${colourClass(colour)}${faded ? " faded" : ""}`}>
    <circle class="disc" cx={x} cy={y} r="39" />
    {colour === 1 ? (
      <circle class="emblem" cx={x} cy={y} r="22" />
    ) : (
      <path class="emblem" d={`M${x} ${y - 17}l17 17-17 17-17-17z`} />
    )}
  </g>
);

/** A stone in running text. */
export const Chip = ({ colour }: { colour: number }) => (
  <svg class="chip" viewBox="-45 -45 90 90" role="img" aria-label={colourName(colour)}>
    <Stone colour={colour} x={0} y={0} />
  </svg>
);
