import type { BotDetails } from "../../players/bot-specs.js";
import { UsageError } from "../../support/errors.js";

/** A path or a command. No bot's name or URL looks like these. */
const PROGRAM = /^([^=:/]*=)?(run:|(kaggle\+)?\.{0,2}[/\\])/;

/** Tells someone who gives an arena a program of theirs how it gets in. */
export function refusePrograms(bots: readonly (string | BotDetails)[]): void {
  if (bots.some((bot) => (typeof bot === "string" ? PROGRAM.test(bot) : bot.path !== undefined)))
    throw new UsageError("An arena runs no programs. Enter one from this machine with: c4arena connect NAME PROGRAM");
}
