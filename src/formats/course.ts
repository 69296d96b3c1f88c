import type { Plan } from "../../protocol/plan.js";
import { type RankBy, standingsOf } from "../rating/standings.js";
import { mainRounds, pairsPerRound, playoffSize } from "./extent.js";
import type { Format } from "./format.js";
import { FORMATS } from "./index.js";
import { bracket } from "./knockout.js";
import { type OpenRound, openRound } from "./open-round.js";
import { PairedStage } from "./paired-stage.js";
import type { Scores } from "./scores.js";
import type { PairedRound } from "./stage.js";

const keyOf = ([one, other]: readonly number[]): string => `${one} ${other}`;

/** How far a tournament has come, and what is next. It is worked out from the stored games and rounds alone. */
export class Course {
  /** Undefined for a format whose pairings are not stored, such as a round-robin. */
  readonly main: PairedStage | undefined;
  /** Undefined until its first round is stored. */
  readonly playoff: PairedStage | undefined;
  /** The games to play now. Undefined if a round must be paired first, and at the end. */
  readonly open: OpenRound | undefined;
  private readonly format: Format;
  /** For two bots that meet in the playoff, the points that they had taken from each other before. */
  private readonly earlier = new Map<string, number[]>();

  constructor(
    private readonly plan: Plan,
    private readonly scores: Scores,
    stored: readonly PairedRound[],
  ) {
    this.format = FORMATS[plan.format];
    const [main, playoff] = ["main", "playoff"].map((stage) => stored.filter((round) => round.stage === stage));
    for (const { matches, earlier = [] } of playoff) {
      matches.forEach((bots, at) => {
        this.earlier.set(keyOf(bots), earlier[at]).set(keyOf(bots.toReversed()), earlier[at].toReversed());
      });
    }
    if (this.format.stage) {
      const seeds = main[0]?.seeds ?? plan.entrants;
      this.main = new PairedStage(plan, this.format.stage, seeds, main, (bots) => this.mainPoints(bots));
    }
    if (playoff[0]?.seeds) {
      this.playoff = new PairedStage(plan, bracket, playoff[0].seeds, playoff, (bots) => this.playoffPoints(bots));
    }
    this.open = this.current ? this.current.openRound() : openRound(plan, scores);
  }

  get isOver(): boolean {
    return this.playoff?.isOver ?? (this.isMainOver && this.finalists < 2);
  }

  /** The games that are still to come, if there is no further tie-break. */
  get unplayed(): number {
    if (this.playoff) return this.playoff.unplayed;
    const main = this.main?.unplayed ?? [...(this.open?.unplayed.values() ?? [])].reduce((a, b) => a + b, 0) / 2;
    const { finalists, plan } = this;
    return finalists < 2 ? main : main + 2 * pairsPerRound(plan) * bracket.matchCount(finalists, 0);
  }

  /** Those of the playoff come first, by how far they came, and the others keep their order. */
  get rankBy(): RankBy {
    const { playoff, main, format } = this;
    if (!playoff)
      return format.stage ? format.stage.merits(main as PairedStage) : format.rankBy(this.scores, !this.open);
    const [merits, ranks] = [bracket.merits(playoff), new Map(playoff.stored[0].mainRanks)];
    return (id) => [...merits(id), playoff.seedOf(id) ? 0 : -(ranks.get(id) ?? ranks.size + 1)];
  }

  /** The points that two bots took from each other in the main stage. */
  mainPoints(bots: readonly number[]): number[] {
    return this.earlier.get(keyOf(bots)) ?? this.allPoints(bots);
  }

  /** The points that two bots have taken from each other in the playoff. */
  playoffPoints(bots: readonly number[]): number[] {
    const before = this.mainPoints(bots);
    return this.allPoints(bots).map((points, at) => Math.max(0, points - before[at]));
  }

  /**
   * A round that must be stored before the tournament can go on: a new one, or the latest with more walkovers.
   * `absent` has the entrants that were down in the games just played or at a roll call, if it is to go on without them.
   */
  roundToStore(absent: readonly number[]): PairedRound | undefined {
    const { plan, current, scores } = this;
    const walkovers = this.withWalkovers(absent);
    if (walkovers || current?.openMatches.length) return walkovers;
    if (this.playoff) return this.playoff.isOver ? undefined : this.pairPlayoff(this.playoff);
    if (current && !current.isOver) return current.pairNext("main", 0, absent);
    if (this.finalists < 2) return undefined;
    const isHeldUp = this.open && openRound({ ...plan, withdrawn: [...plan.withdrawn, ...absent] }, scores);
    return isHeldUp ? undefined : this.beginPlayoff();
  }

  private get current(): PairedStage | undefined {
    return this.playoff ?? this.main;
  }

  private get isMainOver(): boolean {
    return this.main?.isOver ?? !this.open;
  }

  private get finalists(): number {
    return playoffSize(this.plan, this.plan.entrants.length - this.plan.withdrawn.length);
  }

  /** A bot that was down loses even a match whose games it has all forfeited. A withdrawn one loses an open match. */
  private withWalkovers(absent: readonly number[]): PairedRound | undefined {
    const { current, plan } = this;
    const round = current?.stored.at(-1);
    if (!current || !round) return undefined;
    const playing = round.matches.filter((bots) => bots.length === 2).flat();
    const waiting = current.openMatches.flatMap(({ bots }) => bots);
    const losers = new Set([
      ...round.absent,
      ...absent.filter((id) => playing.includes(id)),
      ...plan.withdrawn.filter((id) => waiting.includes(id)),
    ]);
    return losers.size > round.absent.length ? { ...round, absent: [...losers] } : undefined;
  }

  /** Bots that share a rank are seeded by their ratings, and then in the order given. */
  private beginPlayoff(): PairedRound {
    const { plan, scores } = this;
    const entrants = scores.entrants.map((id) => ({ id, name: "" }));
    const table = standingsOf(entrants, scores.tallies, this.rankBy);
    const placeOf = new Map((this.main?.seeds ?? plan.entrants).map((id, at) => [id, at]));
    const seeds = table
      .filter(({ id }) => !plan.withdrawn.includes(id))
      .sort((a, b) => a.rank - b.rank || b.rating - a.rating || Number(placeOf.get(a.id)) - Number(placeOf.get(b.id)))
      .slice(0, this.finalists)
      .map(({ id }) => id);
    const round = this.pairPlayoff(new PairedStage(plan, bracket, seeds, [], () => []));
    return { ...round, mainRanks: table.map(({ id, rank }) => [id, rank]) };
  }

  private pairPlayoff(playoff: PairedStage): PairedRound {
    const { plan, format } = this;
    const round = playoff.pairNext(
      "playoff",
      mainRounds(plan, plan.entrants.length) * pairsPerRound(plan, format.stage),
    );
    return { ...round, earlier: round.matches.map((bots) => this.allPoints(bots)) };
  }

  private allPoints([one, other]: readonly number[]): number[] {
    return [this.scores.points(one, other), this.scores.points(other, one)];
  }
}
