import { Away } from "../players/socket/socket-player.js";
import type { Batch, BatchReport, Control } from "./batch.js";
import { Runner } from "./runner.js";

/** A runner that ends a batch, with no forfeit, when a bot that connects is away at the start of a game. */
export class ExcusingRunner extends Runner {
  override async play(batch: Batch, control: Control): Promise<BatchReport> {
    const startedAt = performance.now();
    let played = 0;
    const onPlayed = (): void => {
      played++;
      control.onPlayed?.();
    };
    try {
      return await super.play(batch, { ...control, onPlayed });
    } catch (error) {
      if (!(error instanceof Away)) throw error;
      const unsettled = [0, 1].filter((at) => batch.bots[at].url === error.address);
      return { played, elapsedMs: performance.now() - startedAt, unsettled };
    }
  }
}
