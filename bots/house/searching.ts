import type { Info, MoveRequest } from "../../protocol/bot.js";
import type { Random } from "../../src/game/random.js";
import type { BotFunction } from "../create-bot.js";
import { Board } from "./board.js";
import type { RandomSource } from "./randomness.js";
import { sensibleCells } from "./tactics.js";

const THINK_MS = 20;
/** A typical core's work in 1 ms. Budgets count work, so a slower machine takes longer but plays as well. */
const WORK_PER_MS = 300_000;
const WORK_BETWEEN_CLOCK_READINGS = WORK_PER_MS / 50;
/** A search plans to use the first share of the time that a reply may take, and always stops at the second. */
const PLANNED_SHARE = 0.25;
const LATEST_SHARE = 0.5;

/** How many moves a search follows at the root, and below it. Wide boards would otherwise allow no depth. */
const ROOT_WIDTH = 16;
export const SEARCH_WIDTH = 10;

/** Says when a search must stop: after a fixed amount of work, or early if the clock demands it. */
export class Budget {
  private readonly deadlineMs: number;
  private lastWork: number;
  private nextReading = 0;

  constructor(
    private readonly board: Board,
    { moveMs, bankMs }: MoveRequest["time"],
    startMs: number,
  ) {
    const { variant, stones } = board.position;
    const allowedMs = moveMs + bankMs / (variant.maxStones - stones);
    this.lastWork = board.work + WORK_PER_MS * Math.min(THINK_MS, allowedMs * PLANNED_SHARE);
    this.deadlineMs = startMs + allowedMs * LATEST_SHARE;
  }

  /** Once true, it stays true. */
  get spent(): boolean {
    const { work } = this.board;
    if (work >= this.nextReading) {
      this.nextReading = work + WORK_BETWEEN_CLOCK_READINGS;
      if (performance.now() >= this.deadlineMs) this.lastWork = 0;
    }
    // Negated so that a request whose clock is not a number ends the search.
    return !(work < this.lastWork);
  }
}

/** Picks one of `cells`, and says what it found. The most promising come first. */
export type Search = (board: Board, cells: number[], budget: Budget, random: Random) => { cell: number; info: Info };

/** An estimated lead of this size counts as a 75% chance of winning. */
const CLEAR_LEAD = 200;

export const chanceOf = (lead: number): number => 1 / (1 + 3 ** (-lead / CLEAR_LEAD));

/** A chance of winning as the `value` of a reply's `info`. */
export const estimateOf = (chance: number): number => Math.round(200 * chance - 100) / 100 || 0;

/** A move that was not searched is judged by the position that it makes. */
export function unsearched(board: Board, cell: number): ReturnType<Search> {
  const mover = board.position.player;
  board.play(cell);
  const winner = board.position.outcome?.winner;
  const chance = winner === undefined ? chanceOf(board.leadOf(mover)) : winner === 0 ? 0.5 : Number(winner === mover);
  board.undo();
  return { cell, info: { value: estimateOf(chance) } };
}

function endsGame({ position }: Board, cell: number): boolean {
  position.play(cell);
  const ends = position.outcome !== null;
  position.undo();
  return ends;
}

/** Makes a bot that handles immediate wins and losses before it searches, so it gets them right even with no time. */
export const searchingBot =
  (search: Search, randomOf: RandomSource): BotFunction =>
  (request) => {
    const startMs = performance.now();
    const board = new Board(request);
    const random = randomOf(request);
    const cells = sensibleCells(board, random, ROOT_WIDTH);
    // Even a forced move is searched, for the sake of its estimate, unless it ends the game.
    const { cell, info } =
      endsGame(board, cells[0]) && cells.length === 1
        ? unsearched(board, cells[0])
        : search(board, cells, new Budget(board, request.time, startMs), random);
    return { ...board.position.shape.cellAt(cell), info };
  };
