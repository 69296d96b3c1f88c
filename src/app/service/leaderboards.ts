import { EventEmitter } from "node:events";
import type { VersionStanding } from "../../store/standings.js";
import { Throttled } from "../throttled.js";
import type { Context } from "./context.js";

const REFIT_GAP_MS = 1000;
/** A reader waits for a refit that takes less than this, and otherwise gets the last one. */
const QUICK_REFIT_MS = 15;
/** A rating's history gains a point each time its games have grown by this factor. */
const HISTORY_GROWTH = 1.15;

const historyStep = (games: number): number => Math.floor(Math.log(games) / Math.log(HISTORY_GROWTH));

interface Board {
  standings: VersionStanding[] | undefined;
  refit: Throttled;
}

/** Keeps each rules set's standings fitted to the stored games. */
export class Leaderboards extends EventEmitter<{ refitted: [rules: string, standings: VersionStanding[]] }> {
  private readonly context: Context;
  private readonly boards = new Map<string, Board>();
  private readonly known: Set<string>;

  constructor(context: Context, rated: string[]) {
    super();
    this.context = context;
    this.known = new Set([context.settings.defaultRules, ...rated]);
  }

  /** The rules sets that have a leaderboard, the default first. */
  get rules(): string[] {
    return [...this.known];
  }

  /** Notes that rated games or analyses were added under these rules. */
  changed(rules: string): void {
    this.known.add(rules);
    this.boardOf(rules).refit.ask();
  }

  async standings(rules: string): Promise<VersionStanding[]> {
    if (!this.known.has(rules)) return [];
    const board = this.boardOf(rules);
    if (!board.standings) board.refit.ask();
    if (!board.standings || board.refit.costMs < QUICK_REFIT_MS) await board.refit.catchUp();
    if (!board.standings) throw new Error(`The leaderboard of ${rules} could not be read.`);
    return board.standings;
  }

  /** Refits now, for a change that its maker will look for at once. Without `rules`, every board in use. */
  async refit(rules?: string): Promise<void> {
    for (const name of rules === undefined ? [...this.boards.keys()] : [rules]) {
      this.changed(name);
      await this.boardOf(name).refit.catchUp();
    }
  }

  async stop(): Promise<void> {
    await Promise.all([...this.boards.values()].map((board) => board.refit.stop()));
  }

  private boardOf(rules: string): Board {
    const known = this.boards.get(rules);
    if (known) return known;
    const onError = (err: unknown): void =>
      this.context.log.error({ err, rules }, "A leaderboard could not be updated.");
    const board: Board = {
      standings: undefined,
      refit: new Throttled(() => this.fit(rules, board), REFIT_GAP_MS, onError),
    };
    this.boards.set(rules, board);
    return board;
  }

  private async fit(rules: string, board: Board): Promise<void> {
    const { store, roster, settings } = this.context;
    const steps = new Map(board.standings?.map(({ id, games }) => [id, historyStep(games)]));
    const standings = await store.report.leaderboard(
      rules,
      settings.clock,
      roster.current.map((bot) => bot.versionId),
    );
    board.standings = standings;
    this.emit("refitted", rules, standings);
    const points = standings
      .filter(({ id, games }) => historyStep(games) !== steps.get(id))
      .map(({ id, games, rating, low, high }) => ({ version: id, rules, games, rating, low, high, at: Date.now() }));
    // The history is an ornament: a full disk, which the recorder reports, must not stop the board.
    if (points.length > 0) store.write.addRatingPoints(points).catch(() => {});
  }
}
