import type { Evidence } from "../../protocol/evidence.js";
import type { Random } from "../game/random.js";
import { type Rating, UNRATED } from "../rating/fit.js";
import { type Candidate, chooseOpponent, restMs } from "../rating/pairing.js";
import type { Wake } from "../referee/wake.js";
import type { Assignment, Entrant, Report, Terms } from "./assignment.js";
import type { Openings } from "./openings.js";
import type { Quota } from "./quota.js";
import type { Competition, Floor } from "./scheduler.js";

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
/** A long queue of seekers is worked through for this long before every member is looked at again. */
const REVIEW_MS = 1000;

export interface LadderEntry {
  entrant: Entrant;
  /** A bot that does not seek plays only when another chooses it. */
  seeks: boolean;
}

interface Member extends Candidate, LadderEntry {
  inPlay: number;
  dueAt: number;
  chosen?: { opponent: Member; until: number } | undefined;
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
  private readonly parts: LadderParts;
  private members = new Map<number, Member>();
  private readonly meetings = new Map<string, number>();
  /** As of the last review: who was due, fewest games first, and, once anyone asks, who could be an opponent. */
  private seekers = new Set<Member>();
  private opponents: Member[] | undefined;
  private reviewAt = 0;
  private lastPair: number;
  private inPlay = 0;
  private pausedUntil = 0;

  constructor(parts: LadderParts) {
    this.parts = parts;
    this.terms = parts.terms;
    this.signal = parts.signal;
    this.lastPair = parts.lastPair;
  }

  /** Sets who plays, and what is known of them. A bot that has been changed is tried again at once. */
  update(entries: LadderEntry[], standings: (Rating & { id: number; games: number })[]): void {
    const standingOf = new Map(standings.map((standing) => [standing.id, standing]));
    const members = entries.map((entry): Member => {
      const { id } = entry.entrant;
      const { rating, low, high, games } = standingOf.get(id) ?? { ...UNRATED, games: 0 };
      const known = this.members.get(id);
      if (!known) {
        const delayMs = this.parts.random() * Math.min(RESTART_SPREAD_MS, restMs({ rating, low, high, games }));
        return { ...entry, id, rating, low, high, games, inPlay: 0, dueAt: performance.now() + delayMs };
      }
      if (known.offline && known.entrant !== entry.entrant) known.dueAt = 0;
      return Object.assign(known, entry, { rating, low, high, games: Math.max(games, known.games) });
    });
    this.members = new Map(
      members.sort((one, other) => one.rating - other.rating).map((member) => [member.id, member]),
    );
    this.reviewAt = 0;
  }

  /** Why a version is offline, if it is. */
  outageOf(id: number): Evidence | undefined {
    return this.members.get(id)?.offline?.evidence;
  }

  next(floor: Floor): Assignment | undefined {
    const now = performance.now();
    if (this.inPlay >= MAX_IN_PLAY || now < this.pausedUntil) return undefined;
    if (now >= this.reviewAt || this.seekers.size <= MAX_IN_PLAY) this.review(floor, now);
    let waiting = 0;
    for (const seeker of this.seekers) {
      if (!this.isSeeking(seeker, floor, now)) {
        this.seekers.delete(seeker);
        continue;
      }
      if (!seeker.chosen || seeker.chosen.until < now) this.choose(seeker, floor, now);
      const opponent = seeker.chosen?.opponent;
      if (!opponent || this.members.get(opponent.id) !== opponent || !this.isAvailable(opponent, floor)) continue;
      const ready = [seeker, opponent].map((member) => floor.rouse(member.entrant));
      if (ready[0] && ready[1]) return this.assign(seeker, opponent);
      if (++waiting >= MAX_IN_PLAY) break;
    }
    return undefined;
  }

  wants({ bots }: Assignment): boolean {
    return bots.every((bot) => this.members.get(bot.id)?.entrant === bot);
  }

  returned({ bots, games }: Assignment, report: Report | undefined): void {
    const played = report?.played ?? 0;
    this.inPlay--;
    this.parts.quota.spendOnLadder(bots, played - games.length);
    if (this.meetings.size >= MAX_REMEMBERED_MEETINGS) this.meetings.clear();
    const key = meeting(bots[0].id, bots[1].id);
    this.meetings.set(key, (this.meetings.get(key) ?? 0) + played);
    for (const { id } of bots) {
      const member = this.members.get(id);
      if (!member) continue;
      member.inPlay = Math.max(0, member.inPlay - 1);
      member.games += played;
      if (!member.offline) member.dueAt = performance.now() + restMs(member);
    }
  }

  woke({ id }: Entrant, { evidence }: Wake): void {
    const member = this.members.get(id);
    if (member) this.setOffline(member, evidence);
  }

  failed(error: unknown): void {
    this.pausedUntil = performance.now() + PAUSE_AFTER_FAULT_MS;
    this.parts.onFault(error);
  }

  private isAvailable({ offline, entrant }: Member, floor: Floor): boolean {
    return !offline && this.parts.quota.ladderGamesLeft(entrant) > 0 && floor.isFree(entrant);
  }

  private isSeeking(member: Member, floor: Floor, now: number): boolean {
    return member.dueAt <= now && member.seeks && member.inPlay === 0 && this.isAvailable(member, floor);
  }

  /** Probes the offline bots that are due, and lines up the seekers. */
  private review(floor: Floor, now: number): void {
    const seekers: Member[] = [];
    for (const member of this.members.values()) {
      if (member.offline && member.dueAt <= now && floor.rouse(member.entrant)) this.setOffline(member, undefined);
      if (this.isSeeking(member, floor, now)) seekers.push(member);
    }
    this.seekers = new Set(seekers.sort((one, other) => one.games - other.games));
    this.opponents = undefined;
    this.reviewAt = now + REVIEW_MS;
  }

  private choose(seeker: Member, floor: Floor, now: number): void {
    this.opponents ??= [...this.members.values()].filter((member) => this.isAvailable(member, floor));
    const gamesBetween = (one: number, other: number): number => this.meetings.get(meeting(one, other)) ?? 0;
    const opponent = chooseOpponent(seeker, this.opponents, gamesBetween, this.parts.random);
    seeker.chosen = opponent && { opponent, until: now + PATIENCE_MS };
  }

  private setOffline(member: Member, evidence: Evidence | undefined): void {
    const was = member.offline;
    member.offline = evidence && {
      evidence,
      pauseMs: Math.min(LONGEST_PROBE_MS, was ? 1.5 * was.pauseMs : FIRST_PROBE_MS),
    };
    if (member.offline) member.dueAt = performance.now() + member.offline.pauseMs;
    if (Boolean(was) !== Boolean(evidence)) this.parts.onStatus(member.entrant, evidence);
  }

  private assign(seeker: Member, opponent: Member): Assignment {
    const { quota, openings, random } = this.parts;
    const bots: Assignment["bots"] = [seeker.entrant, opponent.entrant];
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
