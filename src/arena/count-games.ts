import type { EngineEvents } from "../scheduler/engine.js";
import type { FinishedGame } from "../store/add-games.js";
import type { Context } from "./context.js";
import { extraGamesOf, HOST, type Quota, thoughtGamesOf } from "./quota.js";
import type { Tournaments } from "./tournaments.js";

/**
 * On a ladder each bot's client pays for its own `info` and `log`. One that has had its share plays only when others ask
 * for it. They then pay for its `info`, which stays on the disk, and nobody for its `log`, which replaces older ones.
 */
function countThoughts(quota: Quota, game: FinishedGame, creator: number | undefined): void {
  const { ladder } = quota.day;
  const clients = [game.redBot, game.yellowBot].map((bot) => quota.bots.clientOf(bot));
  for (const colour of [1, 2] as const) {
    const { info, log } = thoughtGamesOf(game, colour);
    const sender = clients[colour - 1];
    if (creator) quota.spendOnTournament(creator, info + log);
    else if (ladder.allows(sender)) ladder.take(sender, info + log);
    else ladder.take(clients[2 - colour], info);
  }
}

/** Corrects the day's counts for what is known only once games are stored: their size, and whether they were kept. */
export function countStoredGames({ engine, quota }: Context, tournaments: Tournaments): void {
  engine.on("stored", (...[games, receipts]: EngineEvents["stored"]) => {
    for (const [at, game] of games.entries()) {
      const bots = [game.redBot, game.yellowBot];
      const creator = tournaments.running(game.competition)?.creator;
      // The admin's games alone were not counted when they were handed out.
      const uncounted = Number(receipts[at] !== "dropped") - Number(creator !== null);
      if (uncounted !== 0) for (const bot of bots) quota.games.add(bot, uncounted);
      if (creator !== null && (game.infos || game.logs)) countThoughts(quota, game, creator);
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
