import type { DestinationStream, Logger } from "pino";

/** A system error's message names the address that was called, which may be a bot's. */
const err = (error: NodeJS.ErrnoException): object =>
  error?.syscall
    ? { code: error.code, syscall: error.syscall }
    : { code: error?.code, message: error?.message, stack: error?.stack };

/** Takes log lines to stderr: readably on a terminal, else as the JSON that they are. */
export async function logDestination(): Promise<DestinationStream> {
  if (!process.stderr.isTTY) return process.stderr;
  const { build } = await import("pino-pretty");
  return build({ destination: process.stderr, singleLine: true, translateTime: "SYS:HH:MM:ss" });
}

export async function createLog(level: string, destination: DestinationStream): Promise<Logger> {
  const { pino } = await import("pino");
  return pino({ level, serializers: { err }, base: null }, destination);
}
