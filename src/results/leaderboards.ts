import { EventEmitter } from "node:events";
import type { Leaderboard } from "../../protocol/results.js";
import { Cache, type Cached } from "./cache.js";
import { queriesOn } from "./queries.js";
import { currentBots, type Source } from "./source.js";
import type { VersionStanding } from "./standings.js";

/** A reader waits for a new fit if fitting takes less than this. Otherwise it gets the last one. */
const QUICK_FIT_MS = 15;

interface Board {
  standings: VersionStanding[];
  versions: Set<number>;
  /** The API's answer. For 1,000 bots it is 270 KB, and it is read far more often than it changes. */
  json?: Uint8Array<ArrayBuffer> | undefined;
}

type Events = { refitted: [rules: string, standings: VersionStanding[], before: VersionStanding[]] };

/** The standings under each rules set, fitted to the stored games. */
export class Leaderboards extends EventEmitter<Events> {
  private readonly cache = new Cache<Board>(
    async (rules, entry) => {
      const before = entry.value?.standings ?? [];
      entry.value = await this.fit(rules);
      this.emit("refitted", rules, entry.value.standings, before);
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

  async json(rules: string): Promise<Uint8Array<ArrayBuffer>> {
    const board = await this.board(rules);
    board.json ??= Buffer.from(JSON.stringify(this.withStatus(rules, board.standings)));
    return board.json;
  }

  withStatus(rules: string, standings: VersionStanding[]): Leaderboard {
    const bots = new Map(this.source.bots().map((bot) => [bot.versionId, bot]));
    const rows = standings.flatMap(({ id, ...standing }) => {
      const bot = bots.get(id);
      return bot ? { ...standing, status: this.source.statusOf(bot, rules) } : [];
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
    const standings = await queriesOn(this.source.store).leaderboard(rules, this.source.clock, versions);
    return { standings, versions: new Set(standings.map(({ id }) => id)) };
  }
}

function refitNow({ refresh }: Cached<Board>): Promise<void> {
  refresh.ask();
  return refresh.catchUp();
}
