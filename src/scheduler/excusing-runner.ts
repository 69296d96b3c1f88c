import { Away } from "../players/socket/socket-player.js";
import type { Pace } from "../shares/pace.js";
import type { Batch, BatchReport, Control } from "./batch.js";
import { Runner, type RunnerParts } from "./runner.js";

/** A runner that ends a batch, with no forfeit, when a bot that connects is away at the start of a game. */
export class ExcusingRunner extends Runner {
  constructor(
    private readonly given: RunnerParts,
    pace?: Pace,
  ) {
    super(given, pace);
  }

  override async play(batch: Batch, control: Control): Promise<BatchReport> {
    const startedAt = performance.now();
    let played = 0;
    const onGame: RunnerParts["onGame"] = (game) => {
      played++;
      this.given.onGame(game);
    };
    try {
      return await new Runner({ ...this.given, onGame }, this.pace).play(batch, control);
    } catch (error) {
      if (!(error instanceof Away)) throw error;
      const unsettled = [0, 1].filter((at) => batch.bots[at].url === error.address);
      return { played, elapsedMs: performance.now() - startedAt, unsettled };
    }
  }
}
