import type { Format } from "./format.js";
import { roundRobin } from "./round-robin.js";

export const knockout: Format = {
  ...roundRobin,
  title: "Knockout",
  refuses: () => "This format cannot be played yet.",
};
