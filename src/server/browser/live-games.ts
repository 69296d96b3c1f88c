import type { ArenaEvent } from "../../../protocol/events.js";
import type { WatchedGame } from "../views/live-view.js";

/** A person can follow a game whose stones take at least `stoneMs` on average, measured over at least `overMs`. */
const WATCHABLE = { stoneMs: 150, overMs: 900 };

interface Sighting {
  game: WatchedGame;
  firstStones: number;
  firstMs: number;
  lastMs: number;
}

/** Keeps track of the games in play, and says which of them a person could follow. */
export class LiveGames {
  private readonly inPlay = new Map<string | undefined, Sighting>();

  constructor(private readonly silenceMs: number) {}

  /** Applies an event. Games are changed in place, so one that `watchable` returned stays up to date. */
  note(event: ArenaEvent, nowMs: number): void {
    if (event.type !== "move" && event.type !== "result") return;
    const seen = this.inPlay.get(event.gameId);
    if (event.type === "result") {
      if (seen) Object.assign(seen.game, { result: event.result, termination: event.termination });
      this.inPlay.delete(event.gameId);
    } else if (seen) {
      seen.game.moves = event.moves;
      seen.lastMs = nowMs;
    } else {
      const { gameId: id, red, yellow, moves } = event;
      const game: WatchedGame = { id, red, yellow, moves, result: "*" };
      this.inPlay.set(id, { game, firstStones: moves.length, firstMs: nowMs, lastMs: nowMs });
    }
  }

  /** Drops the games whose result will never come: abandoned ones, and those whose result the feed left out. */
  forgetSilent(nowMs: number): void {
    for (const [id, { lastMs }] of this.inPlay) if (nowMs - lastMs > this.silenceMs) this.inPlay.delete(id);
  }

  isInPlay(game: WatchedGame): boolean {
    return this.inPlay.has(game.id);
  }

  /** Of the games that are slow enough to follow, the one with the fewest stones. */
  watchable(): WatchedGame | undefined {
    const slow = [...this.inPlay.values()].filter(({ game, firstStones, firstMs, lastMs }) => {
      const spanMs = lastMs - firstMs;
      return spanMs >= WATCHABLE.overMs && spanMs >= WATCHABLE.stoneMs * (game.moves.length - firstStones);
    });
    return slow.map(({ game }) => game).sort((one, other) => one.moves.length - other.moves.length)[0];
  }
}
