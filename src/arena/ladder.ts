import type { Evidence } from "../../protocol/evidence.js";
import type { Random } from "../game/random.js";
import { type Rating, UNRATED } from "../rating/fit.js";
import { type Candidate, chooseOpponent, restMs } from "../rating/pairing.js";
import type { Wake } from "../referee/wake.js";
import type { Batch, BatchReport, Entrant, Terms } from "../scheduler/batch.js";
import type { Availability, Competition } from "../scheduler/scheduler.js";
import type { Openings } from "../tournament/openings.js";
import type { Quota } from "./quota.js";

const MAX_IN_PLAY = 32;
/** The ladder cycles through this many openings. */
export const LADDER_OPENINGS = 1000;
/** How long a bot waits for the opponent that it chose to wake, before it chooses again. */
const PATIENCE_MS = 3000;
/** After a start, the bots that were resting come back over this long. */
const RESTART_SPREAD_MS = 60_000;
const FIRST_PROBE_MS = 2000;
const LONGEST_PROBE_MS = 10 * 60_000;
const PAUSE_AFTER_FAULT_MS = 10_000;
const MAX_REMEMBERED_MEETINGS = 100_000;
/** A long queue of seekers is worked through for this long before every bot is looked at again. */
const REVIEW_MS = 1000;

export interface LadderEntry {
  entrant: Entrant;
  /** A bot that does not seek plays only when another chooses it. */
  seeks: boolean;
}

interface LadderBot extends Candidate, LadderEntry {
  inPlay: number;
  dueAt: number;
  chosen?: { opponent: LadderBot; until: number } | undefined;
  offline?: { evidence: Evidence; pauseMs: number } | undefined;
}

export interface LadderParts {
  terms: Terms;
  /** The highest pair number that is stored. Each encounter takes the next. */
  lastPair: number;
  openings: Openings;
  quota: Quota;
  random: Random;
  signal: AbortSignal;
  /** A bot went offline, with the reason, or came back. */
  onStatus(entrant: Entrant, evidence: Evidence | undefined): void;
  onFault(error: unknown): void;
}

/** The endless competition of one rules set. */
export class Ladder implements Competition {
  readonly terms: Terms;
  readonly signal: AbortSignal;
  private bots = new Map<number, LadderBot>();
  private readonly meetings = new Map<string, number>();
  /** As of the last review: who was due, fewest games first, and, once anyone asks, who could be an opponent. */
  private seekers = new Set<LadderBot>();
  private opponents: LadderBot[] | undefined;
  private reviewAt = 0;
  private lastPair: number;
  private inPlay = 0;
  private pausedUntil = 0;

  constructor(private readonly parts: LadderParts) {
    this.terms = parts.terms;
    this.signal = parts.signal;
    this.lastPair = parts.lastPair;
  }

  /** Sets who plays, and what is known of them. A bot that has been changed is tried again at once. */
  update(entries: LadderEntry[], standings: (Rating & { id: number; games: number })[]): void {
    const standingOf = new Map(standings.map((standing) => [standing.id, standing]));
    const bots = entries.map((entry): LadderBot => {
      const { id } = entry.entrant;
      const { rating, low, high, games } = standingOf.get(id) ?? { ...UNRATED, games: 0 };
      const known = this.bots.get(id);
      if (!known) {
        const delayMs = this.parts.random() * Math.min(RESTART_SPREAD_MS, restMs({ rating, low, high, games }));
        return { ...entry, id, rating, low, high, games, inPlay: 0, dueAt: performance.now() + delayMs };
      }
      if (known.offline && known.entrant !== entry.entrant) known.dueAt = 0;
      return Object.assign(known, entry, { rating, low, high, games: Math.max(games, known.games) });
    });
    this.bots = new Map(bots.sort((one, other) => one.rating - other.rating).map((bot) => [bot.id, bot]));
    this.reviewAt = 0;
  }

  /** Why a version is offline, if it is. */
  outageOf(id: number): Evidence | undefined {
    return this.bots.get(id)?.offline?.evidence;
  }

  next(availability: Availability): Batch | undefined {
    const now = performance.now();
    if (this.inPlay >= MAX_IN_PLAY || now < this.pausedUntil) return undefined;
    if (now >= this.reviewAt || this.seekers.size <= MAX_IN_PLAY) this.review(availability, now);
    let waiting = 0;
    for (const seeker of this.seekers) {
      if (!this.isSeeking(seeker, availability, now)) {
        this.seekers.delete(seeker);
        continue;
      }
      if (!seeker.chosen || seeker.chosen.until < now) this.choose(seeker, availability, now);
      const opponent = seeker.chosen?.opponent;
      if (!opponent || this.bots.get(opponent.id) !== opponent || !this.isAvailable(opponent, availability)) continue;
      const ready = [seeker, opponent].map((bot) => availability.ensureAwake(bot.entrant));
      if (ready[0] && ready[1]) return this.assign(seeker, opponent);
      if (++waiting >= MAX_IN_PLAY) break;
    }
    return undefined;
  }

  wants({ bots }: Batch): boolean {
    return bots.every((bot) => this.bots.get(bot.id)?.entrant === bot);
  }

  returned({ bots, games }: Batch, report: BatchReport | undefined): void {
    const played = report?.played ?? 0;
    this.inPlay--;
    this.parts.quota.spendOnLadder(bots, played - games.length);
    if (this.meetings.size >= MAX_REMEMBERED_MEETINGS) this.meetings.clear();
    const key = meeting(bots[0].id, bots[1].id);
    this.meetings.set(key, (this.meetings.get(key) ?? 0) + played);
    for (const { id } of bots) {
      const bot = this.bots.get(id);
      if (!bot) continue;
      bot.inPlay = Math.max(0, bot.inPlay - 1);
      bot.games += played;
      if (!bot.offline) bot.dueAt = performance.now() + restMs(bot);
    }
  }

  woke({ id }: Entrant, { evidence }: Wake): void {
    const bot = this.bots.get(id);
    if (bot) this.setOffline(bot, evidence);
  }

  failed(error: unknown): void {
    this.pausedUntil = performance.now() + PAUSE_AFTER_FAULT_MS;
    this.parts.onFault(error);
  }

  private isAvailable({ offline, entrant }: LadderBot, availability: Availability): boolean {
    return !offline && this.parts.quota.ladderGamesLeft(entrant) > 0 && availability.isFree(entrant);
  }

  private isSeeking(bot: LadderBot, availability: Availability, now: number): boolean {
    return bot.dueAt <= now && bot.seeks && bot.inPlay === 0 && this.isAvailable(bot, availability);
  }

  /** Probes the offline bots that are due, and lines up the seekers. */
  private review(availability: Availability, now: number): void {
    const seekers: LadderBot[] = [];
    for (const bot of this.bots.values()) {
      if (bot.offline && bot.dueAt <= now && availability.ensureAwake(bot.entrant)) this.setOffline(bot, undefined);
      if (this.isSeeking(bot, availability, now)) seekers.push(bot);
    }
    this.seekers = new Set(seekers.sort((one, other) => one.games - other.games));
    this.opponents = undefined;
    this.reviewAt = now + REVIEW_MS;
  }

  private choose(seeker: LadderBot, availability: Availability, now: number): void {
    this.opponents ??= [...this.bots.values()].filter((bot) => this.isAvailable(bot, availability));
    const gamesBetween = (one: number, other: number): number => this.meetings.get(meeting(one, other)) ?? 0;
    const opponent = chooseOpponent(seeker, this.opponents, gamesBetween, this.parts.random);
    seeker.chosen = opponent && { opponent, until: now + PATIENCE_MS };
  }

  private setOffline(bot: LadderBot, evidence: Evidence | undefined): void {
    const was = bot.offline;
    bot.offline = evidence && {
      evidence,
      pauseMs: Math.min(LONGEST_PROBE_MS, was ? 1.5 * was.pauseMs : FIRST_PROBE_MS),
    };
    if (bot.offline) bot.dueAt = performance.now() + bot.offline.pauseMs;
    if (Boolean(was) !== Boolean(evidence)) this.parts.onStatus(bot.entrant, evidence);
  }

  private assign(seeker: LadderBot, opponent: LadderBot): Batch {
    const { quota, openings, random } = this.parts;
    const bots: Batch["bots"] = [seeker.entrant, opponent.entrant];
    const pair = ++this.lastPair;
    const opening = openings.at(1 + ((pair - 1) % LADDER_OPENINGS));
    const colours: (0 | 1)[] = random() < 0.5 ? [0, 1] : [1, 0];
    const games = colours
      .slice(0, Math.min(...bots.map((bot) => quota.ladderGamesLeft(bot))))
      .map((red) => ({ pair, red, opening }));
    quota.spendOnLadder(bots, games.length);
    seeker.chosen = undefined;
    seeker.inPlay++;
    opponent.inPlay++;
    this.inPlay++;
    return { terms: this.terms, bots, games };
  }
}

const meeting = (one: number, other: number): string => (one < other ? `${one} ${other}` : `${other} ${one}`);
