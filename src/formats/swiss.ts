import type { Format } from "./format.js";
import { roundRobin } from "./round-robin.js";

export const swiss: Format = { ...roundRobin, title: "Swiss", refuses: () => "This format cannot be played yet." };
