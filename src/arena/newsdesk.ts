import type { News } from "../../protocol/frames.js";
import type { Link } from "../players/socket/link.js";
import type { Leaderboards } from "../results/leaderboards.js";
import type { VersionStanding } from "../results/standings.js";
import type { FinishedGame } from "../store/add-games.js";
import { evidenceFor } from "./bot-views.js";
import type { Context } from "./context.js";
import { logFault } from "./log-fault.js";

/** Tells the connected bots that asked for it about their own results and ratings. */
export class Newsdesk {
  /** By bot id. `games` has, for each rules set, the games behind the rating that it was last told. */
  private readonly readers = new Map<number, { link: Link; games: Map<string, number> }>();

  constructor(
    private readonly context: Context,
    leaderboards: Leaderboards,
  ) {
    context.engine.on("stored", (games, receipts) => {
      if (this.readers.size === 0) return;
      for (const [at, game] of games.entries()) {
        if (receipts[at] === "dropped") continue;
        this.tellResult(game).catch((err) => logFault(context.log, err, "A bot could not be told its result."));
      }
    });
    leaderboards.on("refitted", (rules, standings) => this.tellRatings(rules, standings));
  }

  add(botId: number, link: Link): void {
    this.readers.set(botId, { link, games: new Map() });
    link.on("closed", () => this.readers.delete(botId));
  }

  tell(botId: number, news: News): void {
    this.readers.get(botId)?.link.send(JSON.stringify({ news }));
  }

  private async tellResult(game: FinishedGame): Promise<void> {
    const { id, rules, red, yellow, redBot, yellowBot, result, termination, evidence } = game;
    const { roster, store } = this.context;
    const bots = [redBot, yellowBot];
    if (!bots.some((bot) => this.readers.has(bot))) return;
    const versions = [red, yellow];
    const replaced = versions.filter((version) => !roster.withVersion(version));
    const names =
      replaced.length > 0
        ? await store.read.versionNames(versions, replaced)
        : versions.map((version) => roster.withVersion(version)?.name ?? "?");
    for (const you of [1, 2] as const) {
      if (!this.readers.has(bots[you - 1])) continue;
      const hasLost = result === (you === 1 ? "0-1" : "1-0");
      const own = hasLost && evidence ? evidenceFor({ role: "owner", botId: bots[you - 1] }, evidence) : undefined;
      this.tell(bots[you - 1], {
        type: "result",
        gameId: id,
        rules,
        opponent: names[2 - you],
        as: replaced.includes(versions[you - 1]) ? names[you - 1] : undefined,
        you,
        result,
        termination,
        evidence: own,
      });
    }
  }

  private tellRatings(rules: string, standings: VersionStanding[]): void {
    for (const { id, rank, rating, low, high, games } of standings) {
      const botId = this.context.roster.withVersion(id)?.id ?? 0;
      const told = this.readers.get(botId)?.games;
      if (!told || told.get(rules) === games) continue;
      told.set(rules, games);
      this.tell(botId, { type: "rating", rules, rank, rating, low, high, games });
    }
  }
}
