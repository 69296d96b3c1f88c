import { type Logger, pino } from "pino";

/** A system error's message names the address that was called, which may be a bot's. */
const err = (error: NodeJS.ErrnoException): object =>
  error?.syscall
    ? { code: error.code, syscall: error.syscall }
    : { code: error?.code, message: error?.message, stack: error?.stack };

/** Logs to stderr: readably on a terminal, else as JSON lines. */
export async function createLog(level: string): Promise<Logger> {
  // A log on a full disk must not take the arena down with it.
  process.stderr.on("error", () => {});
  const options = { level, serializers: { err }, base: null };
  if (!process.stderr.isTTY) return pino(options, process.stderr);
  const { build } = await import("pino-pretty");
  return pino(options, build({ destination: process.stderr, singleLine: true, translateTime: "SYS:HH:MM:ss" }));
}
