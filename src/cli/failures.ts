import type { ReadGame, Reading } from "../notation/options.js";
import { InputError } from "../support/errors.js";
import { printable, tell } from "./terminal.js";

/** An input that opens with this many bad games is taken to hold no games at all. */
const MAX_ERRORS_BEFORE_A_GAME = 1000;

const show = (error: Error): void => tell(`error: ${printable(error.message)}`);

/** Reports what a command cannot read, and sets its exit status to 1. */
export class Failures {
  count = 0;
  /** Whether an error has shown that the remaining inputs may be misread too. */
  endAllInputs = false;

  /** The good games of one input. Until there is one, errors after the first wait: an unreadable file gets one. */
  async *gamesOf(input: AsyncIterable<Reading[]>): AsyncGenerator<ReadGame[]> {
    let waiting: Error[] | undefined = [];
    try {
      for await (const readings of input) {
        const games: ReadGame[] = [];
        for (const reading of readings) {
          const { error } = reading;
          if (!error) {
            waiting?.slice(1).forEach(show);
            waiting = undefined;
            games.push(reading);
            continue;
          }
          this.add();
          this.endAllInputs = error.ends === "all inputs";
          if (!waiting || waiting.push(error) === 1 || error.ends !== "game") show(error);
          if (waiting?.length === MAX_ERRORS_BEFORE_A_GAME) return;
        }
        if (games.length > 0) yield games;
      }
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.add();
      show(error);
    }
  }

  private add(): void {
    this.count++;
    process.exitCode = 1;
  }
}
