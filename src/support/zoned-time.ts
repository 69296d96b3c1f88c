import { InputError } from "./errors.js";
import { quote } from "./quote.js";

const WALL_TIME = /^\d{4}-\d\d-\d\dT\d\d:\d\d(:\d\d)?$/;

function offsetFormat(timeZone: string): Intl.DateTimeFormat {
  try {
    return new Intl.DateTimeFormat("en", { timeZone, timeZoneName: "longOffset" });
  } catch {
    throw new InputError(`There is no time zone ${quote(timeZone)}. Write one such as Europe/Berlin or UTC.`);
  }
}

/**
 * The moment at which the clocks of a zone show a time, as ISO 8601.
 *
 * @example zonedTime("2030-06-01T18:00", "Europe/Berlin") // "2030-06-01T16:00:00.000Z"
 */
export function zonedTime(wallTime: string, timeZone: string): string {
  const asUtc = WALL_TIME.test(wallTime) ? Date.parse(`${wallTime}Z`) : Number.NaN;
  if (Number.isNaN(asUtc)) throw new InputError("Write the start time as in 2030-06-01T18:00.");
  const format = offsetFormat(timeZone);
  const offsetAt = (ms: number): number => {
    const [, sign, hours = 0, minutes = 0] = /GMT([+-])(\d+):(\d+)/.exec(format.format(ms)) ?? [];
    return (sign === "-" ? -60_000 : 60_000) * (60 * Number(hours) + Number(minutes));
  };
  // The first guess may lie on the other side of a change of the clocks.
  const at = asUtc - offsetAt(asUtc - offsetAt(asUtc));
  if (at + offsetAt(at) !== asUtc)
    throw new InputError(`The clocks of ${timeZone} skip that time, since they go forward on that day.`);
  return new Date(at).toISOString();
}
