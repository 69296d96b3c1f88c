import type { FormatName } from "../../protocol/format-names.js";
import type { Format } from "./format.js";
import { gauntlet } from "./gauntlet.js";
import { knockout } from "./knockout.js";
import { roundRobin } from "./round-robin.js";
import { sprt } from "./sprt.js";
import { swiss } from "./swiss.js";

export const FORMATS: Record<FormatName, Format> = {
  "round-robin": roundRobin,
  swiss,
  knockout,
  gauntlet,
  sprt,
};
