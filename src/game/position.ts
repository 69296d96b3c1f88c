import { InputError } from "../support/errors.js";
import { restingCell } from "./entry.js";
import { STONE_LIMIT } from "./goal.js";
import { DEFAULT_RULES, parseRules, type Rules } from "./rules.js";
import type { Cell, Colour, Outcome } from "./types.js";
import { type Variant, variantOf } from "./variant.js";

/** A move as a bot or a person names it. */
export interface Aim {
  column: number;
  row?: number | undefined;
  slice?: number | undefined;
}

/**
 * A game in progress under any rules. A move is a cell index; `shape.cellAt` turns it into coordinates.
 *
 * @example
 * const position = new Position("7x6");
 * position.play(position.find({ column: 3 }));
 * position.legalCells().length; // 7
 */
export class Position {
  readonly variant: Variant;
  /** 0 for an empty cell, else its stone's colour. Change it only through `play` and `undo`. */
  readonly cells: Uint8Array;
  /** The cells played, in order. */
  readonly moves: number[] = [];
  /** Who places the next stone. */
  player: Colour = 1;
  /** Null while the game goes on. */
  outcome: Outcome | null = null;
  private redLines = 0;
  private yellowLines = 0;

  constructor(rules: Rules | string = DEFAULT_RULES) {
    this.variant = variantOf(typeof rules === "string" ? parseRules(rules) : rules);
    this.cells = new Uint8Array(this.variant.shape.size);
  }

  /** The position after `moves`, each of which is checked. A move request's `rules` and `moves` can be passed as is. */
  static after(rules: Rules | string, moves: Iterable<Aim>): Position {
    const position = new Position(rules);
    for (const move of moves) {
      const index = position.find(move);
      if (index < 0) throw new InputError(`Stone ${position.stones + 1} (column ${move.column}) is not a legal move.`);
      position.play(index);
    }
    return position;
  }

  get rules(): Rules {
    return this.variant.rules;
  }

  get shape(): Variant["shape"] {
    return this.variant.shape;
  }

  get stones(): number {
    return this.moves.length;
  }

  /** The stones that `player` still places in this turn, the next one included. */
  get stonesLeft(): number {
    return Math.min(this.variant.turns.stonesLeftAt(this.stones), this.variant.maxStones - this.stones);
  }

  /** Whether the next stone is the first of its turn. */
  get startsTurn(): boolean {
    return this.variant.turns.startsTurnAt(this.stones);
  }

  /** How many complete lines a colour has: its score under `threes`. */
  linesOf(colour: Colour): number {
    return colour === 1 ? this.redLines : this.yellowLines;
  }

  /** The cells that may be played, ordered by slice, column and row; none once the game is over. */
  legalCells(): number[] {
    if (this.outcome) return [];
    const { forcedStart, entry } = this.variant;
    return this.stones < forcedStart.length ? [forcedStart[this.stones]] : entry.openCells(this.cells);
  }

  legalMoves(): Cell[] {
    return this.legalCells().map((index) => this.shape.cellAt(index));
  }

  isLegal(index: number): boolean {
    if (this.outcome) return false;
    const { forcedStart, entry } = this.variant;
    return this.stones < forcedStart.length ? index === forcedStart[this.stones] : entry.isOpen(this.cells, index);
  }

  /**
   * The legal cell that a move names, or −1. `row` is read only where a column can offer several cells;
   * without it the stone takes the lowest free one. `slice` is read only in three dimensions.
   */
  find({ column, row, slice }: Aim): number {
    const { shape, entry } = this.variant;
    const named = entry.needsRow && row !== undefined;
    const start = shape.indexOf(column, named ? row : 0, shape.depth > 1 ? (slice ?? -1) : 0);
    if (start < 0) return -1;
    const index = named ? start : restingCell(this.cells, { start, step: shape.width, length: shape.height });
    return this.isLegal(index) ? index : -1;
  }

  /** Places the next stone. For speed it does not check that `index` is legal. */
  play(index: number): void {
    const { shape, goal, turns, maxStones } = this.variant;
    this.count(index, 1);
    this.cells[index] = this.player;
    const stones = this.moves.push(index);
    this.player = turns.playerAt(stones);
    this.outcome =
      goal.judge(this.redLines, this.yellowLines, stones === shape.size) ?? (stones === maxStones ? STONE_LIMIT : null);
  }

  /** Takes the last stone back. */
  undo(): void {
    const index = this.moves.pop();
    if (index === undefined) return;
    this.player = this.cells[index] as Colour;
    this.cells[index] = 0;
    if (this.linesOf(this.player) > 0) this.count(index, -1);
    this.outcome = null;
  }

  clone(): Position {
    const copy = new Position(this.rules);
    for (const index of this.moves) copy.play(index);
    return copy;
  }

  /** The cells of the lines that ended the game, if any did. */
  decidingCells(): number[] {
    if (this.outcome?.termination !== "line") return [];
    const owner = this.cells[this.moves[this.stones - 1]];
    return [...new Set(this.shape.lines.filter((line) => line.every((index) => this.cells[index] === owner)).flat())];
  }

  private count(index: number, sign: 1 | -1): void {
    const lines = this.variant.shape.linesThrough(this.cells, index, this.player);
    if (lines === 0) return;
    if (this.player === 1) this.redLines += sign * lines;
    else this.yellowLines += sign * lines;
  }
}
