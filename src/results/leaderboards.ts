import { EventEmitter } from "node:events";
import type { Leaderboard, LeaderboardRow } from "../../protocol/results.js";
import { parseEndpoint } from "../players/endpoints/index.js";
import { asShown, forPairing } from "../rating/anchor.js";
import type { StoredBot } from "../store/bots.js";
import { Cache, type Cached } from "./cache.js";
import { queriesOn } from "./queries.js";
import type { RatedVersions } from "./rated-versions.js";
import { currentBots, type Source } from "./source.js";
import type { VersionStanding } from "./standings.js";

/** A reader waits for a new fit if fitting takes less than this. Otherwise it gets the last one. */
const QUICK_FIT_MS = 15;

interface Board extends RatedVersions {
  versions: Set<number>;
  /** The API's answer. For 1,000 bots it is 270 KB, and it is read far more often than it changes. */
  json?: Uint8Array<ArrayBuffer> | undefined;
}

/** The ladders pair by these standings. Pass them through `withStatus` or `asShown` before anyone sees them. */
type Events = { refitted: [rules: string, standings: VersionStanding[], before: VersionStanding[]] };

/** The standings under each rules set, fitted to the stored games. */
export class Leaderboards extends EventEmitter<Events> {
  private readonly cache = new Cache<Board>(
    async (rules, entry) => {
      const before = entry.value?.standings ?? [];
      entry.value = await this.fit(rules);
      this.emit("refitted", rules, forPairing(entry.value.standings), before);
    },
    (error, rules) => this.source.onFault(error, "A leaderboard could not be updated.", { rules }),
  );
  /** The default rules and those of rated tournaments, which stay listed even when no bot has entered them. */
  private readonly alwaysListed: Set<string>;

  constructor(
    private readonly source: Source,
    rated: string[],
  ) {
    super();
    this.alwaysListed = new Set([source.defaultRules, ...rated]);
    // The first fit of a large leaderboard is slow, so it starts before any visitor asks for it.
    for (const rules of this.rules) this.cache.open(rules);
  }

  /** The rules sets that have a leaderboard, the default first. */
  get rules(): string[] {
    return [...new Set([...this.alwaysListed, ...currentBots(this.source).flatMap((bot) => bot.rules)])];
  }

  async standings(rules: string): Promise<VersionStanding[]> {
    return (await this.board(rules)).standings;
  }

  /** The standings, together with the ratings of versions that have no row. */
  ratedVersions(rules: string): Promise<RatedVersions> {
    return this.board(rules);
  }

  async json(rules: string): Promise<Uint8Array<ArrayBuffer>> {
    const board = await this.board(rules);
    board.json ??= Buffer.from(JSON.stringify(this.withStatus(rules, board.standings)));
    return board.json;
  }

  /** Adds each bot's status, and ranks those that hold a rank. `standings` must begin at the top. */
  withStatus(rules: string, standings: VersionStanding[]): Leaderboard {
    const bots = new Map(this.source.bots().map((bot) => [bot.versionId, bot]));
    let ranked = 0;
    let above = { fitted: 0, rank: 0 };
    const rows = standings.map(asShown).flatMap(({ id, ...standing }): LeaderboardRow | [] => {
      const bot = bots.get(id);
      if (!bot) return [];
      const status = this.source.statusOf(bot, rules);
      if (!this.holdsRank(bot, rules)) return { ...standing, rank: null, status };
      ranked++;
      if (standing.rank !== above.fitted) above = { fitted: standing.rank, rank: ranked };
      return { ...standing, rank: above.rank, status };
    });
    return { rules, standings: rows };
  }

  /** Call this when analyses, or rated games of these versions, were stored. A version with no rank is fitted sooner. */
  changed(rules: string, versions: number[] = []): void {
    const entry = this.cache.entries.get(rules);
    if (versions.some((id) => !entry?.value?.versions.has(id))) entry?.refresh.urge();
    else entry?.refresh.ask();
  }

  /** Call this when a bot or its status has changed. */
  botsChanged(): void {
    const listed = new Set(this.rules);
    for (const [rules, { value }] of this.cache.entries) {
      if (value) value.json = undefined;
      if (!listed.has(rules)) void this.cache.drop(rules);
    }
  }

  /** Lists the leaderboard of a rated tournament and fits it now, because whoever started it will look at once. */
  async addTournament(rules: string): Promise<void> {
    this.alwaysListed.add(rules);
    await refitNow(this.cache.open(rules));
  }

  /** Takes a retired or replaced version off every leaderboard at once. */
  async remove(versionId: number): Promise<void> {
    for (const entry of [...this.cache.entries.values()])
      if (entry.value?.versions.has(versionId)) await refitNow(entry);
  }

  /** Fits every leaderboard again at once, after a change in which games count. */
  async refitAll(): Promise<void> {
    for (const entry of [...this.cache.entries.values()]) await refitNow(entry);
  }

  stop(): Promise<void> {
    return this.cache.stop();
  }

  private async board(rules: string): Promise<Board> {
    // Anyone can ask for any rules, so only listed leaderboards are cached.
    if (!this.cache.entries.has(rules) && !this.rules.includes(rules)) return this.fit(rules);
    const entry = this.cache.open(rules);
    if (!entry.value || entry.refresh.costMs < QUICK_FIT_MS) await entry.refresh.catchUp();
    return entry.value ?? this.fit(rules);
  }

  private async fit(rules: string): Promise<Board> {
    const versions = currentBots(this.source).map((bot) => bot.versionId);
    const rated = await queriesOn(this.source.store).leaderboard(rules, this.source.clock, versions);
    return { ...rated, versions: new Set(rated.standings.map(({ id }) => id)) };
  }

  /** A bot that no longer puts its rating at risk holds no rank. */
  private holdsRank(bot: StoredBot, rules: string): boolean {
    if (bot.state !== "active" || this.source.isLongOffline(bot, rules)) return false;
    const isEntered = bot.rules.includes(rules) || parseEndpoint(bot.url)?.kind === "house";
    if (isEntered && bot.gamesPerDay !== 0) return true;
    return !this.cache.entries.get(rules)?.value?.laddered.has(bot.versionId);
  }
}

function refitNow({ refresh }: Cached<Board>): Promise<void> {
  refresh.ask();
  return refresh.catchUp();
}
