import type { Logger } from "pino";
import { storageFault } from "../store/errors.js";

/** Logs an error. If the storage failed, the message also gives the cause and how to fix it. */
export function logFault(log: Logger, err: unknown, message: string, fields: object = {}): void {
  log.error({ err, ...fields }, [message, storageFault(err)].filter(Boolean).join(" "));
}
