import { EventEmitter } from "node:events";
import type { VersionStanding } from "../store/standings.js";
import { Throttled } from "../support/throttled.js";
import type { Context } from "./context.js";
import { logFault } from "./log-fault.js";

const REFIT_GAP_MS = 1000;
/** A reader waits for a refit that takes less than this, and otherwise gets the last one. */
const QUICK_REFIT_MS = 15;
/** A rating's history gains a point each time its games have grown by this factor. */
const HISTORY_GROWTH = 1.15;

const historyStep = (games: number): number => Math.floor(Math.log(games) / Math.log(HISTORY_GROWTH));

interface Board {
  standings: VersionStanding[] | undefined;
  /** The step of its history that each version on it has reached. */
  steps: Map<number, number>;
  refit: Throttled;
}

/** Keeps each rules set's standings fitted to the stored games. */
export class Leaderboards extends EventEmitter<{ refitted: [rules: string, standings: VersionStanding[]] }> {
  private readonly context: Context;
  private readonly boards = new Map<string, Board>();
  /** The default, and the rules of the admin's tournaments. These stay listed when no bot has entered them. */
  private readonly lasting: Set<string>;

  constructor(context: Context, rated: string[]) {
    super();
    this.context = context;
    this.lasting = new Set([context.settings.defaultRules, ...rated]);
    context.roster.on("change", () => this.forgetUnlisted());
    // The first fit of a large leaderboard takes a while, and no visitor should be the one to start it.
    for (const rules of this.rules) this.boardOf(rules);
  }

  /** The rules sets that have a leaderboard, the default first. */
  get rules(): string[] {
    return [...new Set([...this.lasting, ...this.context.roster.current.flatMap((bot) => bot.rules)])];
  }

  /** Notes that analyses, or rated games of these versions, were added. A newcomer waits less for its rank. */
  changed(rules: string, versions: number[] = []): void {
    const board = this.boards.get(rules);
    if (versions.some((id) => !board?.steps.has(id))) board?.refit.urge();
    else board?.refit.ask();
  }

  async standings(rules: string): Promise<VersionStanding[]> {
    // Anyone can name any rules, so only a listed board is kept.
    if (!this.boards.has(rules) && !this.rules.includes(rules)) return this.read(rules);
    const board = this.boardOf(rules);
    if (!board.standings || board.refit.costMs < QUICK_REFIT_MS) await board.refit.catchUp();
    return board.standings ?? this.read(rules);
  }

  /** Lists the board of an admin's tournament, and refits it now, since its maker will look at once. */
  async addTournament(rules: string): Promise<void> {
    this.lasting.add(rules);
    await this.refitNow(this.boardOf(rules));
  }

  /** Refits now each board on which a version stands that has been retired or replaced. */
  async remove(versionId: number): Promise<void> {
    for (const board of [...this.boards.values()]) {
      if (board.standings?.some(({ id }) => id === versionId)) await this.refitNow(board);
    }
  }

  private refitNow({ refit }: Board): Promise<void> {
    refit.ask();
    return refit.catchUp();
  }

  private forgetUnlisted(): void {
    const listed = new Set(this.rules);
    for (const [rules, board] of this.boards)
      if (!listed.has(rules) && this.boards.delete(rules)) void board.refit.stop();
  }

  private read(rules: string): Promise<VersionStanding[]> {
    const { store, roster, settings } = this.context;
    return store.report.leaderboard(
      rules,
      settings.clock,
      roster.current.map((bot) => bot.versionId),
    );
  }

  async stop(): Promise<void> {
    await Promise.all([...this.boards.values()].map((board) => board.refit.stop()));
  }

  /** A new board is fitted at once. */
  private boardOf(rules: string): Board {
    const known = this.boards.get(rules);
    if (known) return known;
    const onError = (err: unknown): void =>
      logFault(this.context.log, err, "A leaderboard could not be updated.", { rules });
    const board: Board = {
      standings: undefined,
      steps: new Map(),
      refit: new Throttled(() => this.fit(rules, board), REFIT_GAP_MS, onError),
    };
    board.refit.ask();
    this.boards.set(rules, board);
    return board;
  }

  private async fit(rules: string, board: Board): Promise<void> {
    const { store } = this.context;
    const { steps } = board;
    const standings = await this.read(rules);
    board.standings = standings;
    board.steps = new Map(standings.map(({ id, games }) => [id, historyStep(games)]));
    this.emit("refitted", rules, standings);
    const points = standings
      .filter(({ id, games }) => historyStep(games) !== steps.get(id))
      .map(({ id, games, rating, low, high }) => ({ version: id, rules, games, rating, low, high, at: Date.now() }));
    // The history is an ornament: a full disk, which the recorder reports, must not stop the board.
    if (points.length > 0) store.write.addRatingPoints(points).catch(() => {});
  }
}
