import type { Evidence } from "../../protocol/evidence.js";
import type { Random } from "../game/random.js";
import { type Rating, UNRATED } from "../rating/fit.js";
import { restMs } from "../rating/pairing.js";
import type { Wake } from "../referee/wake.js";
import type { Batch, BatchReport, Entrant, Terms } from "../scheduler/batch.js";
import type { Availability, Competition } from "../scheduler/competition.js";
import { RANK, type Rank } from "../scheduler/seats.js";
import type { ReturnGame } from "../store/games.js";
import type { Openings } from "../tournament/openings.js";
import { type Caps, SHOWN_MS } from "./caps.js";
import { type LadderBot, type LadderEntry, Matchmaker, type Opponents } from "./ladder-bots.js";
import { HOST, type Quota } from "./quota.js";
import { Tempo } from "./tempo.js";

/** The ladder cycles through this many openings. */
export const LADDER_OPENINGS = 1000;
/** How long a bot waits for the opponent that it chose to wake, before it chooses again. */
const PATIENCE_MS = 3000;
/** After a start, the bots that were resting come back over this long. */
const RESTART_SPREAD_MS = 60_000;
const PROBE_MS = { first: 2000, longest: 10 * 60_000 };
const PAUSE_AFTER_FAULT_MS = 10_000;
/** A queue of more seekers than this is worked through for so long before every bot is looked at again. */
const REVIEW = { seekers: 32, ms: 100 };
const CAPS_GAP_MS = 1000;
/** About how many replies a bot gives in a pair. */
const PAIR_REPLIES = 20;
/** How many return games are remembered, and how long a bot starts no other pair while it owes one. */
const OWED = { games: 500, waitMs: 60_000 };

export interface LadderParts {
  terms: Terms;
  /** The highest pair number that is stored. Each encounter takes the next. */
  lastPair: number;
  /** The games that stored pairs lack. */
  owed: ReturnGame[];
  openings: Openings;
  quota: Quota;
  caps: Caps;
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
  readonly rankAt = (): Rank => RANK.own;
  lastPair: number;
  private bots = new Map<number, LadderBot>();
  private readonly matchmaker: Matchmaker;
  private readonly owed: ReturnGame[];
  /** As of the last review: who was due, fewest games first, and, once anyone asks, who could be an opponent. */
  private seekers = new Set<LadderBot>();
  private opponents: Opponents | undefined;
  private reviewAt = 0;
  private capsAt = 0;
  private pausedUntil = 0;

  constructor(private readonly parts: LadderParts) {
    this.terms = parts.terms;
    this.signal = parts.signal;
    this.lastPair = parts.lastPair;
    this.owed = parts.owed.slice(0, OWED.games);
    this.matchmaker = new Matchmaker(PAIR_REPLIES * parts.terms.clock.moveMs, parts.random);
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
        const dueAt = performance.now() + delayMs;
        return { ...entry, id, rating, low, high, games, inPlay: 0, dueAt, tempo: new Tempo(), owesUntil: 0 };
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
    if (now < this.pausedUntil) return undefined;
    if (now >= this.reviewAt || this.seekers.size <= REVIEW.seekers) this.review(availability, now);
    const owed = this.returnGame(availability);
    if (owed) return owed;
    let waiting = 0;
    for (const seeker of this.seekers) {
      if (!this.isDue(seeker, now) || seeker.inPlay > 0 || !this.isAvailable(seeker, availability, now)) {
        this.seekers.delete(seeker);
        continue;
      }
      const opponent = this.opponentOf(seeker, availability, now);
      if (!opponent) continue;
      const ready = [seeker, opponent].map((bot) => availability.ensureAwake(bot.entrant));
      if (ready[0] && ready[1]) return this.newPair(seeker, opponent);
      // Otherwise its other ladders, whose opponents are still awake from the last pair, would always get it first.
      if (ready[0] && !seeker.chosen) availability.hold(seeker.entrant);
      seeker.chosen ??= { opponent, until: now + PATIENCE_MS };
      if (++waiting >= REVIEW.seekers || availability.mustYield()) break;
    }
    return undefined;
  }

  wants({ bots }: Batch): boolean {
    return bots.every((bot) => this.bots.get(bot.id)?.entrant === bot);
  }

  returned({ bots, games, isPair }: Batch, report: BatchReport | undefined): void {
    const { quota } = this.parts;
    const played = report?.played ?? 0;
    const now = performance.now();
    const payer = quota.bots.clientOf(bots[0].botId);
    const sides = bots.map(({ id }) => this.bots.get(id));
    quota.inPlay.ladder.take(payer, -1);
    if (isPair && played === 0) {
      quota.spendOnLadder(payer, bots, -games.length);
    } else if (played < games.length) {
      // The return game stays paid for. The bot that interrupted the pair, if one did, waits for it.
      const { pair, red } = games[played];
      if (this.owed.unshift({ pair, red: bots[red].id, yellow: bots[1 - red].id }) > OWED.games) this.owed.pop();
      const debtor = sides[report?.unsettled[0] ?? 0];
      if (debtor && !debtor.house) debtor.owesUntil = now + OWED.waitMs;
    }
    this.matchmaker.met(bots[0].id, bots[1].id, played);
    const pairMs = played > 0 ? report?.busyMs?.map((ms) => (2 * ms) / played) : undefined;
    for (const [at, bot] of sides.entries()) {
      if (!bot) continue;
      const other = sides[1 - at];
      bot.inPlay = Math.max(0, bot.inPlay - 1);
      bot.games += played;
      if (!bot.offline) bot.dueAt = now + restMs(bot);
      if (pairMs) bot.tempo.played(pairMs[at]);
      if (pairMs && other) bot.tempo.met({ client: other.house ? "" : other.client, pairMs: pairMs[1 - at] }, now);
    }
  }

  woke({ id, url, secret }: Entrant, { evidence }: Wake): void {
    const bot = this.bots.get(id);
    // A request that went out before the bot was moved says nothing of it now.
    if (bot?.entrant.url === url && bot.entrant.secret === secret) this.setOffline(bot, evidence);
  }

  failed(error: unknown): void {
    this.pausedUntil = performance.now() + PAUSE_AFTER_FAULT_MS;
    this.parts.onFault(error);
  }

  private isAvailable(bot: LadderBot, availability: Availability, now: number): boolean {
    const { offline, owesUntil, entrant } = bot;
    return !offline && owesUntil <= now && this.parts.quota.hasPairLeft(entrant.botId) && availability.isFree(entrant);
  }

  private isDue({ dueAt, seeks, offline, entrant, client }: LadderBot, now: number): boolean {
    return dueAt <= now && seeks && !offline && !this.parts.quota.ladderCapOn(entrant.botId, client);
  }

  /** Probes the offline bots that are due, claims the seats of the others, and lines up the seekers. */
  private review(availability: Availability, now: number): void {
    const seekers: LadderBot[] = [];
    this.opponents = undefined;
    for (const bot of this.bots.values()) {
      if (bot.offline && bot.dueAt <= now && availability.ensureAwake(bot.entrant)) this.setOffline(bot, undefined);
      if (!this.isDue(bot, now)) continue;
      const isSeeker = bot.inPlay === 0 && this.isAvailable(bot, availability, now);
      // A bot that was alone looks again while a guest has its seat, or it would never claim the seat back.
      if (bot.isAlone && !isSeeker) this.lookForOpponent(bot, availability, now);
      if (!bot.isAlone) availability.claim(bot.entrant);
      if (isSeeker) seekers.push(bot);
    }
    this.seekers = new Set(seekers.sort((one, other) => one.games - other.games));
    this.opponents = undefined;
    this.reviewAt = now + REVIEW.ms;
    if (now < this.capsAt) return;
    this.capsAt = now + CAPS_GAP_MS;
    for (const { seeks, inPlay, entrant, client } of this.bots.values()) {
      const cap = seeks && inPlay === 0 && this.parts.quota.ladderCapOn(entrant.botId, client);
      if (cap) this.parts.caps.bite(cap, entrant, SHOWN_MS.repeated);
    }
  }

  /** The opponent to play now, if there is one that is free. */
  private opponentOf(seeker: LadderBot, availability: Availability, now: number): LadderBot | undefined {
    const { chosen } = seeker;
    if (chosen && this.bots.get(chosen.opponent.id) === chosen.opponent && !chosen.opponent.offline) {
      const { opponent, until } = chosen;
      if (this.isAvailable(opponent, availability, now)) return opponent;
      if (now < until && opponent.inPlay === 0) return undefined;
      if (opponent.inPlay === 0) seeker.tempo.met({ client: opponent.client, pairMs: PATIENCE_MS }, now);
    }
    seeker.chosen = undefined;
    const opponent = this.lookForOpponent(seeker, availability, now);
    return opponent && this.isAvailable(opponent, availability, now) ? opponent : undefined;
  }

  private lookForOpponent(seeker: LadderBot, availability: Availability, now: number): LadderBot | undefined {
    if (!this.opponents) {
      const bots = [...this.bots.values()];
      const free = bots.filter((bot) => this.isAvailable(bot, availability, now));
      const hasHouse = bots.some((bot) => bot.house && !bot.offline && this.parts.quota.hasPairLeft(bot.entrant.botId));
      this.opponents = { free, house: free.filter((bot) => bot.house), hasHouse };
    }
    const opponent = this.matchmaker.choose(seeker, this.opponents, now);
    seeker.isAlone = !opponent;
    return opponent;
  }

  private setOffline(bot: LadderBot, evidence: Evidence | undefined): void {
    const was = bot.offline;
    bot.offline = evidence && {
      evidence,
      pauseMs: Math.min(PROBE_MS.longest, was ? 1.5 * was.pauseMs : PROBE_MS.first),
    };
    if (bot.offline) bot.dueAt = performance.now() + bot.offline.pauseMs;
    if (Boolean(was) !== Boolean(evidence)) this.parts.onStatus(bot.entrant, evidence);
  }

  /** The second game of a pair that was interrupted comes before any new pair. */
  private returnGame(availability: Availability): Batch | undefined {
    for (const [at, { pair, red, yellow }] of this.owed.entries()) {
      const [one, other] = [this.bots.get(red), this.bots.get(yellow)];
      if (!one || !other || one.offline || other.offline) {
        for (const bot of [one, other]) if (bot && !bot.offline) bot.owesUntil = 0;
        continue;
      }
      for (const { entrant } of [one, other]) availability.claim(entrant);
      const ready = [one, other].map(
        ({ entrant }) => availability.ensureAwake(entrant) && availability.isFree(entrant),
      );
      if (!ready[0] || !ready[1]) continue;
      this.owed.splice(at, 1);
      one.owesUntil = other.owesUntil = 0;
      return this.assign(one, other, pair, [0]);
    }
    return undefined;
  }

  private newPair(seeker: LadderBot, opponent: LadderBot): Batch {
    seeker.chosen = undefined;
    const batch = this.assign(seeker, opponent, ++this.lastPair, this.parts.random() < 0.5 ? [0, 1] : [1, 0]);
    this.parts.quota.spendOnLadder(seeker.client, batch.bots, batch.games.length);
    return batch;
  }

  private assign(payer: LadderBot, other: LadderBot, pair: number, colours: (0 | 1)[]): Batch {
    const opening = this.parts.openings.at(1 + ((pair - 1) % LADDER_OPENINGS));
    payer.inPlay++;
    other.inPlay++;
    this.parts.quota.inPlay.ladder.take(payer.client, 1);
    // Each bot that the admin submitted has its own share of time, and the house bots have one together.
    const client = payer.client === HOST && !payer.house ? `bot ${payer.entrant.botId}` : payer.client;
    return {
      terms: this.terms,
      bots: [payer.entrant, other.entrant],
      games: colours.map((red) => ({ pair, red, opening })),
      account: { client, rated: true },
      isJoint: !other.house && other.client !== payer.client,
      isPair: colours.length === 2,
    };
  }
}
