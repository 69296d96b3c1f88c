import type { GamePage, GameQuery, PageQuery, TranscriptQuery } from "../../protocol/api.js";
import { cursorOf, positionOf } from "../../protocol/paging.js";
import type { GameRecord } from "../../protocol/record.js";
import { parseRules } from "../game/rules.js";
import type { BotFilter, GameFilter } from "../store/games.js";
import { UsageError } from "../support/errors.js";
import { quote } from "../support/quote.js";
import { queriesOn, transcripts } from "./queries.js";
import { botNamed, ID, NotFound, type Source } from "./source.js";
import { findTournament } from "./tournaments.js";

const rangeOf = (page: PageQuery) => ({ before: positionOf(page), limit: page.limit });

/** Finds stored games. An empty filter is ignored, because an HTML form sends its empty fields too. */
export class Games {
  constructor(private readonly source: Source) {}

  async get(id: string): Promise<GameRecord> {
    const [game] = ID.test(id) ? (await this.source.store.read.findGames({ id }, { limit: 1 })).games : [];
    if (!game) throw new NotFound(`There is no game ${quote(id)} in this arena.`);
    return game;
  }

  /** Newest first. */
  async list(query: GameQuery & PageQuery): Promise<GamePage> {
    const { games, next } = await this.source.store.read.findGames(await this.filterOf(query), rangeOf(query));
    return { games, next: cursorOf(next) };
  }

  /** What `list` gives, as JSON. */
  async listAsJson(query: GameQuery & PageQuery): Promise<Uint8Array<ArrayBuffer>> {
    const filter = await this.filterOf(query);
    return (await queriesOn(this.source.store, "read").gamePageJson(filter, rangeOf(query))).bytes;
  }

  /** A bad query is refused here, before the download begins. */
  async transcripts(query: TranscriptQuery): Promise<AsyncIterable<Uint8Array<ArrayBuffer>>> {
    const id = query.game ? (await this.get(query.game)).id : undefined;
    return transcripts(this.source.store, { ...(await this.filterOf(query)), id }, query.format);
  }

  private async filterOf({ bot, opponent, tournament, rated, rules, result }: GameQuery): Promise<GameFilter> {
    if (result && !bot) throw new UsageError("A result is one bot's, so name the bot too.");
    const [one, other] = [bot, opponent].flatMap((text) => (text ? this.botOf(text) : []));
    return {
      bot: one,
      opponent: other,
      ratedAt: rated === "true" ? this.source.clock : undefined,
      result: result || undefined,
      competition: tournament ? (await findTournament(this.source.store, tournament)).id : undefined,
      rules: rules ? parseRules(rules).name : undefined,
    };
  }

  private botOf(text: string): BotFilter {
    const [, name, number] = /^(.*?)(?:@(\d{1,9}))?$/s.exec(text) as RegExpExecArray;
    const bot = botNamed(this.source, name);
    const version = number === undefined ? undefined : Number(number);
    if (version === 0 || (version ?? 1) > bot.version) {
      throw new NotFound(`${quote(bot.name)} has no version ${version}. Its latest is ${bot.version}.`);
    }
    return { id: bot.id, version };
  }
}
