export const MIB = 2 ** 20;
export const DEFAULT_MEMORY_BYTES = 1024 * MIB;
export const SCRATCH_BYTES = 64 * MIB;
export const MAX_PROCESSES = 64;
export const MAX_IDLE_PROCESSES = 32;
export const MAX_LOG_BYTES = MIB;
export const MAX_FILES = 10_000;
export const BUILD = { ms: 120_000, memoryBytes: 2048 * MIB, scratchBytes: 1024 * MIB };

export interface ProgramOptions {
  /** How many programs may think or compile at once. Default: the number of cores. */
  jobs?: number | undefined;
  /** The most memory for a program with its children. Default: 1 GiB for a hand-in, and no limit for others. */
  memoryBytes?: number | undefined;
  /** Runs hand-ins without the sandbox. */
  trustBots?: boolean | undefined;
}
