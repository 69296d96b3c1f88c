import type { Logger } from "pino";
import { storageFault } from "../store/errors.js";

/** Logs an error. If the storage failed, the message goes on with the cause and the mend. */
export function logFault(log: Logger, err: unknown, message: string, fields: object = {}): void {
  log.error({ err, ...fields }, [message, storageFault(err)].filter(Boolean).join(" "));
}
