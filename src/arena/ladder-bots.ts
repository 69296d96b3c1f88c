import type { Evidence } from "../../protocol/evidence.js";
import type { Random } from "../game/random.js";
import { type Candidate, chooseOpponent, restMs } from "../rating/pairing.js";
import type { Entrant } from "../scheduler/batch.js";
import type { Tempo } from "./tempo.js";

const MAX_REMEMBERED_MEETINGS = 100_000;

export interface LadderEntry {
  entrant: Entrant;
  client: string;
  /** A bot that does not seek plays only when another chooses it. */
  seeks: boolean;
  house?: { searches: boolean } | undefined;
}

export interface LadderBot extends Candidate, LadderEntry {
  inPlay: number;
  dueAt: number;
  tempo: Tempo;
  /** It plays no new pair before this, because it has a return game to play. */
  owesUntil: number;
  /** Whether it found no opponent when it last looked. */
  isAlone?: boolean;
  /** The opponent that it is waiting for, while one of the two is being woken. */
  chosen?: { opponent: LadderBot; until: number } | undefined;
  offline?: { evidence: Evidence; pauseMs: number } | undefined;
}

/** The bots that could play now, in ascending order of rating. */
export interface Opponents {
  free: LadderBot[];
  /** The house bots among them. */
  house: LadderBot[];
  /** Whether any house bot plays on this ladder, even if it is being woken just now. */
  hasHouse: boolean;
}

const meeting = (one: number, other: number): string => (one < other ? `${one} ${other}` : `${other} ${one}`);

/** Chooses a ladder's opponents, so that slow bots cannot take up a quick one's time. */
export class Matchmaker {
  private readonly meetings = new Map<string, number>();

  /** A bot is taken to need `slowPairMs` for a pair until it has played one. */
  constructor(
    private readonly slowPairMs: number,
    private readonly random: Random,
  ) {}

  choose(seeker: LadderBot, { free, house, hasHouse }: Opponents, now: number): LadderBot | undefined {
    const among = (bots: LadderBot[], suits?: (other: LadderBot) => boolean): LadderBot | undefined =>
      chooseOpponent(seeker, bots, (one, other) => this.meetings.get(meeting(one, other)) ?? 0, this.random, suits);
    // With no house bot to fall back on, any opponent is better than none.
    if (!hasHouse) return among(free);
    const suits = (other: LadderBot): boolean => this.accepts(seeker, other, now) && this.accepts(other, seeker, now);
    // A bot's first pair shows its tempo. Many may arrive together, so they meet the house bots that need no core.
    const isNew = !seeker.house && seeker.tempo.pairMs === undefined;
    const first = isNew && among(house.filter((bot) => !bot.house?.searches));
    if (first) return first;
    // The draw sees only a sample of a crowd, and if most of that is unsuited, any house bot in it would win.
    const drawn = among(free, suits);
    return drawn && !drawn.house ? drawn : (among(house, suits) ?? among(house));
  }

  met(one: number, other: number, games: number): void {
    if (this.meetings.size >= MAX_REMEMBERED_MEETINGS) this.meetings.clear();
    const key = meeting(one, other);
    this.meetings.set(key, (this.meetings.get(key) ?? 0) + games);
  }

  private accepts(bot: LadderBot, { client, tempo, house }: LadderBot, now: number): boolean {
    if (bot.house) return true;
    if (house) return bot.tempo.acceptsHouse(tempo.pairMs ?? 0, now);
    return bot.tempo.accepts({ client, pairMs: tempo.pairMs ?? this.slowPairMs }, restMs(bot), now);
  }
}
