import type { GamePage, GameQuery, PageQuery, TranscriptQuery } from "../../protocol/api.js";
import { cursorOf, positionOf } from "../../protocol/paging.js";
import type { GameRecord } from "../../protocol/record.js";
import { parseRules } from "../game/rules.js";
import { type Pieces, transcripts, writtenBy } from "../results/stored-text.js";
import type { StoredTournament } from "../store/competitions.js";
import type { BotFilter, GameFilter } from "../store/games.js";
import type { Store } from "../store/queries.js";
import type { Context } from "./context.js";
import { quote, Refusal } from "./refusal.js";

const ID = /^[0-9a-f-]{36}$/;

export async function findTournament(store: Store, id: string): Promise<StoredTournament> {
  const [found] = ID.test(id) ? await store.read.findTournaments({ publicId: id }) : [];
  if (!found) throw new Refusal(404, `There is no tournament ${quote(id)} in this arena.`);
  return found;
}

const rangeOf = (page: PageQuery) => ({ before: positionOf(page), limit: page.limit });

/** Finding stored games. A filter that is empty is not applied, as an HTML form sends it. */
export class Games {
  private readonly context: Context;

  constructor(context: Context) {
    this.context = context;
  }

  async get(id: string): Promise<GameRecord> {
    const [game] = ID.test(id) ? (await this.context.store.read.findGames({ id }, { limit: 1 })).games : [];
    if (!game) throw new Refusal(404, `There is no game ${quote(id)} in this arena.`);
    return game;
  }

  /** Newest first. */
  async list(query: GameQuery & PageQuery): Promise<GamePage> {
    const { games, next } = await this.context.store.read.findGames(await this.filterOf(query), rangeOf(query));
    return { games, next: cursorOf(next) };
  }

  /** What `list` gives, as JSON. */
  async listAsJson(query: GameQuery & PageQuery): Promise<Pieces> {
    const filter = await this.filterOf(query);
    return writtenBy((memory) => this.context.store.read.gamePageJson(filter, rangeOf(query), memory));
  }

  /** Refuses before any text is produced. */
  async transcripts(query: TranscriptQuery): Promise<Pieces> {
    const id = query.game ? (await this.get(query.game)).id : undefined;
    return transcripts(this.context.store, { ...(await this.filterOf(query)), id }, query.format);
  }

  private async filterOf({ bot, opponent, tournament, rules }: GameQuery): Promise<GameFilter> {
    const [one, other] = [bot, opponent].flatMap((text) => (text ? this.botOf(text) : []));
    return {
      bot: one,
      opponent: other,
      competition: tournament ? (await findTournament(this.context.store, tournament)).id : undefined,
      rules: rules ? parseRules(rules).name : undefined,
    };
  }

  private botOf(text: string): BotFilter {
    const [, name, number] = /^(.*?)(?:@(\d{1,9}))?$/s.exec(text) as RegExpExecArray;
    const bot = this.context.roster.named(name);
    const version = number === undefined ? undefined : Number(number);
    if (version === 0 || (version ?? 1) > bot.version) {
      throw new Refusal(404, `${quote(bot.name)} has no version ${version}. Its latest is ${bot.version}.`);
    }
    return { id: bot.id, version };
  }
}
