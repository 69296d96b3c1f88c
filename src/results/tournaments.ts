import { setTimeout as sleep } from "node:timers/promises";
import type { PageQuery, TournamentPage } from "../../protocol/api.js";
import { cursorOf, positionOf } from "../../protocol/paging.js";
import type { Tournament, TournamentSummary } from "../../protocol/results.js";
import { isPending, type StoredTournament } from "../store/competitions.js";
import type { Store } from "../store/queries.js";
import { quote } from "../support/quote.js";
import { Cache } from "./cache.js";
import { queriesOn } from "./queries.js";
import { currentBots, ID, NotFound, type Source } from "./source.js";
import { summaryOf } from "./summary.js";

/** A report is as quick as any other read if it has at most this many bots, and a match at most this many games. */
const QUICK = { bots: 24, matchGames: 2000 };
/** How long a page waits for a larger report. */
const PATIENCE_MS = 15;
const CACHED_REPORTS = 16;
const UPCOMING = 3;

export async function findTournament(store: Store, id: string): Promise<StoredTournament> {
  const [found] = ID.test(id) ? await store.read.findTournaments({ publicId: id }) : [];
  if (!found) throw new NotFound(`There is no tournament ${quote(id)} in this arena.`);
  return found;
}

/** The list of tournaments, and the report on each. */
export class Reports {
  private readonly cache = new Cache<Tournament>(
    async (id, entry) => {
      entry.value = await this.get(id);
    },
    (error) => this.source.onFault(error, "A tournament's report failed."),
    CACHED_REPORTS,
  );

  constructor(private readonly source: Source) {}

  /** Newest first. */
  async list(page: PageQuery): Promise<TournamentPage> {
    const { limit } = page;
    const found = await this.source.store.read.findTournaments({ before: positionOf(page), limit: limit + 1 });
    const next = cursorOf(found.length > limit ? found[limit - 1].id : undefined);
    return { tournaments: found.slice(0, limit).map((stored) => this.summaryOf(stored)), next };
  }

  /** The admin's next scheduled tournaments, soonest first. */
  async upcoming(): Promise<TournamentSummary[]> {
    const found = await this.source.store.read.findTournaments({ status: "scheduled" });
    const soonest = found.filter(({ creator }) => creator === null).sort((a, b) => (a.startAt ?? 0) - (b.startAt ?? 0));
    return soonest.slice(0, UPCOMING).map((stored) => this.summaryOf(stored));
  }

  summaryOf(stored: StoredTournament): TournamentSummary {
    const { moveMs, bankMs } = this.source.clock;
    const rated = stored.rated && stored.clock.moveMs === moveMs && stored.clock.bankMs === bankMs;
    return { ...summaryOf(stored), rated };
  }

  /** The current report, however long it takes. */
  async get(id: string): Promise<Tournament> {
    const stored = await findTournament(this.source.store, id);
    return this.completed(stored, await queriesOn(this.source.store).reportOn(stored));
  }

  /** A report without a long wait. For a large tournament it may be old or absent, and then `pending` is true. */
  async latest(stored: StoredTournament): Promise<{ report: Tournament | undefined; pending: boolean }> {
    const { publicId, plan, games, status } = stored;
    const bots = plan.entrants.length;
    if (isPending(stored) || (bots <= QUICK.bots && (bots > 2 || games <= QUICK.matchGames)))
      return {
        report: await this.completed(stored, await queriesOn(this.source.store, "read").reportOn(stored)),
        pending: false,
      };
    const entry = this.cache.open(publicId);
    const isCurrent = (): boolean => entry.value?.status === status && entry.value.games >= games;
    if (!isCurrent()) {
      entry.refresh.ask();
      await sleep(PATIENCE_MS);
    }
    return { report: entry.value && (await this.completed(stored, entry.value)), pending: !isCurrent() };
  }

  stop(): Promise<void> {
    return this.cache.stop();
  }

  /** For each entrant, whether it can still start. The name of one that cannot may be another bot's by now. */
  private async unretired(entrants: number[]): Promise<boolean[]> {
    const current = new Set(currentBots(this.source).map(({ id }) => id));
    return (await this.source.store.read.versionBots(entrants)).map((bot) => current.has(bot));
  }

  /** Adds what changes without a game being played. */
  private async completed(stored: StoredTournament, report: Tournament): Promise<Tournament> {
    const { id, plan } = stored;
    const { read } = this.source.store;
    const [names, frozen] = await Promise.all([read.versionNames(plan.entrants, plan.oldVersions), read.entriesOf(id)]);
    const repointed = new Map(frozen.map(({ version, repointedAt }) => [version, repointedAt]));
    const staying = isPending(stored) ? await this.unretired(plan.entrants) : undefined;
    const entries = plan.entrants.flatMap((version, at) => {
      if (staying?.[at] === false) return [];
      const repointedAt = repointed.get(version);
      return { name: names[at], repointedAt: repointedAt ? new Date(repointedAt).toISOString() : undefined };
    });
    const missing = report.status === "running" && this.source.missingIn(id);
    return { ...report, rated: this.summaryOf(stored).rated, entries, ...missing };
  }
}
