/** Tells from a bot's requests how many games it had in play at once. A game lasts from its first to its last. */
export class SeatWatch {
  requests = 0;
  games = new Map();

  see({ gameId }) {
    const at = ++this.requests;
    this.games.set(gameId, [this.games.get(gameId)?.[0] ?? at, at]);
  }

  get mostAtOnce() {
    const changes = new Int32Array(this.requests + 2);
    for (const [first, last] of this.games.values()) {
      changes[first]++;
      changes[last + 1]--;
    }
    let inPlay = 0;
    let most = 0;
    for (const change of changes) {
      inPlay += change;
      most = Math.max(most, inPlay);
    }
    return most;
  }
}
