import type { DestinationStream, Logger } from "pino";

/** A system error's message is left out, because it may hold a bot's private address. */
const err = (error: NodeJS.ErrnoException): object =>
  error?.syscall
    ? { code: error.code, syscall: error.syscall }
    : { code: error?.code, message: error?.message, stack: error?.stack };

/** The log goes to stderr, as readable lines on a terminal and as JSON anywhere else. */
async function logDestination(): Promise<DestinationStream> {
  if (!process.stderr.isTTY) return process.stderr;
  const { build } = await import("pino-pretty");
  return build({ destination: process.stderr, singleLine: true, translateTime: "SYS:HH:MM:ss" });
}

export async function createLog(level: string): Promise<Logger> {
  const { pino } = await import("pino");
  return pino({ level, serializers: { err }, base: null }, await logDestination());
}
