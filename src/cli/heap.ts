import { setFlagsFromString } from "node:v8";

/**
 * For a command that runs long on several threads. By default each one's heap may grow to four times what is in use
 * before it is collected. This holds for the whole process, so the library leaves it to its caller.
 */
export const limitHeapGrowth = (): void => setFlagsFromString("--heap-growing-percent=30");
