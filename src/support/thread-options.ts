// Threads get small heaps. By default V8 gives each 48 MB or more for new objects, and lets its heap grow fourfold.

/** What every pool of threads is started with. */
export const THREAD_OPTIONS = {
  // The caller's own flags, such as a TypeScript loader, are not for these threads.
  execArgv: [],
  recordTiming: false,
  // By default a task that finds every thread busy goes to the back of the queue.
  stricterFIFO: true,
  resourceLimits: { maxYoungGenerationSizeMb: 6, maxOldGenerationSizeMb: 1024 },
};

/**
 * Piscina's `niceIncrement` for a thread that should yield to all others. Linux takes a nice value for each thread, and
 * Windows THREAD_PRIORITY_LOWEST. On macOS and the BSDs a nice value would lower the whole process, with its clocks.
 */
export const lowestPriority = (platform = process.platform): number =>
  platform === "linux" ? 19 : platform === "win32" ? -2 : 0;

/**
 * The size of the solver's table on a thread that lives as long as an arena. Analysing games needs only a small one.
 */
export const LASTING_TABLE_BYTES = 8 * 2 ** 20;
