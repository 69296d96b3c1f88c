/** Constants of the protocol. They are kept apart from its schemas, so that using them does not load zod. */

export const PROTOCOL_VERSION = 1;
export const MAX_REPLY_BYTES = 256 * 1024;
export const MAX_COMMENT_CHARACTERS = 256;
export const MAX_INFO_NAMES = 16;
export const MAX_INFO_NAME_CHARACTERS = 64;
/** The most names that a bot's standing adds up. Those that it used first are kept. */
export const MAX_TOTALLED_NAMES = 32;
/** Larger numbers in `info` could add up to infinity. */
export const LARGEST_INFO_NUMBER = 1e100;
export const MAX_REPLY_LOG_BYTES = 32 * 1024;
/** How much of one bot's `log` is kept for one game, in a database, and in a results folder's file. */
export const MAX_GAME_LOG_BYTES = 2 ** 20;
export const MAX_STORED_LOG_BYTES = 4 * 2 ** 20;
export const MAX_LOG_FILE_BYTES = 256 * 2 ** 20;
export const MAX_RETRIES = 20;
export const MAX_URL_CHARACTERS = 2048;
/** The most games that one bot can be set to play at once. */
export const MAX_CONCURRENCY = 256;
export const DEFAULT_CLOCK = { moveMs: 1000, bankMs: 2000 } as const;
/** The longest clock or wake time: 24 hours. */
export const MAX_DURATION_MS = 24 * 3_600_000;
export const DEFAULT_GAMES = 10;
/** The most games of one pairing. */
export const MAX_GAMES = 10_000_000;
export const MAX_TOURNAMENT_BOTS = 1000;
/** The most rounds of a Swiss. */
export const MAX_ROUNDS = 255;
/** How many more pairs of games a tied knockout match gets. */
export const MAX_TIE_BREAK_PAIRS = 5;
/** The longest name of a tournament. */
export const MAX_TITLE_CHARACTERS = 100;
export const DEFAULT_WAKE_MS = 60_000;
export const DEFAULT_ANALYSIS_MS = 10_000;
export const DEFAULT_EXPORT_ANALYSIS_MS = 2000;
export const FILE_FORMATS = ["centre", "simple", "long", "table", "jsonl", "csv"] as const;
export type FileFormat = (typeof FILE_FORMATS)[number];
