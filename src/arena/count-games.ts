import type { EngineEvents } from "../scheduler/engine.js";
import type { Context } from "./context.js";
import { extraGamesOf, HOST } from "./quota.js";
import type { Tournaments } from "./tournaments.js";

/** Corrects the day's counts for what is known only once games are stored: their size, and whether they were kept. */
export function countStoredGames({ engine, quota }: Context, tournaments: Tournaments): void {
  engine.on("stored", (...[games, receipts]: EngineEvents["stored"]) => {
    for (const [at, game] of games.entries()) {
      const bots = [game.redBot, game.yellowBot];
      const creator = tournaments.running(game.competition)?.creator;
      // The admin's games alone were not counted when they were handed out.
      const uncounted = Number(receipts[at] !== "dropped") - Number(creator !== null);
      if (uncounted !== 0) for (const bot of bots) quota.games.add(bot, uncounted);
      const extra = creator === null ? 0 : extraGamesOf(game);
      if (extra === 0) continue;
      if (creator) {
        quota.spendOnTournament(creator, extra);
        continue;
      }
      const clients = bots.map((bot) => quota.bots.clientOf(bot)).filter((client) => client !== HOST);
      for (const client of clients.length > 0 ? clients : [HOST])
        quota.day.ladder.take(client, extra / (clients.length || 1));
    }
  });
}
