import type { Evidence } from "../../protocol/evidence.js";
import type { Position } from "../game/position.js";
import { Game } from "../referee/game.js";
import { forfeit, type Player } from "../referee/player.js";
import { type Wake, wake } from "../referee/wake.js";
import type { Account } from "../shares/account.js";
import { Pace } from "../shares/pace.js";
import type { FinishedGame } from "../store/add-games.js";
import {
  BATCH_MS,
  type Batch,
  type BatchReport,
  type Control,
  type Entrant,
  type Executor,
  type Terms,
} from "./batch.js";
import { Meter } from "./meter.js";

/** A game in play, with every stone so far, so that a viewer can join at any moment. */
export interface LiveGame {
  id: string;
  red: string;
  yellow: string;
  rules: string;
  cells: number[];
}

export interface RunnerParts {
  /** Opens a player. The runner closes it when the batch or the wake has ended. */
  playerOf(entrant: Entrant & { account?: Account | undefined }): Player;
  onGame(game: FinishedGame): void;
  /** Called after each stone. `describe` costs a copy, so it is called only if someone is watching. */
  onStone?: ((competition: number, describe: () => LiveGame) => void) | undefined;
}

const absentee = (evidence: Evidence): Player => ({
  move: async () => forfeit({ ...evidence, termination: "unreachable", cause: `The bot was down. ${evidence.cause}` }),
});

/** Plays batches in this process. */
export class Runner implements Executor {
  /** Runners on one thread share one `pace`. */
  constructor(
    private readonly parts: RunnerParts,
    protected readonly pace = new Pace(),
  ) {}

  async wake(entrant: Entrant, terms: Terms, signal: AbortSignal): Promise<Wake> {
    const player = this.parts.playerOf(entrant);
    return wake(player, terms, signal).finally(() => player.close?.());
  }

  async play(batch: Batch, control: Control): Promise<BatchReport> {
    const { bots, absent, account } = batch;
    const players: Player[] = [];
    const meter = account && new Meter(this.pace, account, batch, control);
    if (!account) this.pace.notice(undefined);
    try {
      for (const at of [0, 1])
        players.push(absent?.[at] ? absentee(absent[at]) : this.parts.playerOf({ ...bots[at], account }));
      const watched = players.map((player, at) => meter?.watch(player, at) ?? player);
      return await this.playGames(batch, watched, control, meter);
    } finally {
      meter?.close();
      await Promise.all(players.map((player) => player.close?.()));
    }
  }

  private async playGames(batch: Batch, players: Player[], control: Control, meter?: Meter): Promise<BatchReport> {
    const { signal, shouldStop, onPlayed } = control;
    const { bots, games, absent } = batch;
    const { competition, rules, clock, retries } = batch.terms;
    const { onGame, onStone } = this.parts;
    const startedAt = performance.now();
    const report: BatchReport = { played: 0, elapsedMs: 0, unsettled: [], busyMs: meter?.busyMs };
    for (const { pair, red: redAt, opening } of games) {
      if (meter) await meter.beforeGame();
      const [red, yellow] = [bots[redAt], bots[1 - redAt]];
      const watch =
        onStone &&
        ((id: string, position: Position): void =>
          onStone(competition, () => ({ id, red: red.name, yellow: yellow.name, rules, cells: [...position.moves] })));
      const game = new Game(
        { rules, clock, retries, opening, signal, onStone: watch },
        players[redAt],
        players[1 - redAt],
      );
      const played = await game.play();
      // Spreading the game into a new object would cost as much as refereeing one of its moves.
      const slot = { competition, red: red.id, yellow: yellow.id, pair, redBot: red.botId, yellowBot: yellow.botId };
      onGame(Object.assign(played, slot, { rules, endedAt: Date.now() }));
      report.played++;
      onPlayed?.();

      const colours = await game.notify(played);
      // A bot that forfeited may be down and must be woken again, unless it answered with an illegal move.
      if (played.evidence && played.termination !== "illegal-move") colours.push(played.result === "0-1" ? 1 : 2);
      report.unsettled = colours.map((colour) => (colour === 1 ? redAt : 1 - redAt)).filter((at) => !absent?.[at]);
      report.elapsedMs = performance.now() - startedAt;
      const isLong = !batch.isPair && report.elapsedMs > 2 * BATCH_MS;
      if (report.unsettled.length > 0 || isLong || shouldStop()) break;
    }
    return report;
  }
}
