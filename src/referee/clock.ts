import { DEFAULT_CLOCK, MAX_DURATION_MS } from "../../protocol/limits.js";
import type { Clock } from "../../protocol/record.js";
import { UsageError } from "../support/errors.js";

const isDuration = (ms: number): boolean => Number.isInteger(ms) && ms >= 0 && ms <= MAX_DURATION_MS;

/** Checks a clock, and fills in its defaults. */
export function clockOf({ moveMs = DEFAULT_CLOCK.moveMs, bankMs = DEFAULT_CLOCK.bankMs }: Partial<Clock>): Clock {
  if (!isDuration(moveMs) || !isDuration(bankMs) || moveMs + bankMs === 0) {
    throw new UsageError("The move time and the bank must be whole milliseconds, at most 24 hours, and not both 0.");
  }
  return { moveMs, bankMs };
}
