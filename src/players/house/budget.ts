import { availableParallelism } from "node:os";

/** The cores that searches may use. One is left to the referee. */
export const SEARCH_THREADS = Math.max(1, availableParallelism() - 1);
