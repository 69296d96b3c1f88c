import type { MoveRequest } from "../../protocol/bot.js";
import { restingCell } from "../../src/game/entry.js";
import { Position } from "../../src/game/position.js";
import type { Colour } from "../../src/game/types.js";
import { type LineTable, lineTableOf, OTHER_LINE, OWN_LINE } from "./line-table.js";

/** Fixed costs, in the unit of `Board.work`: one visit to a line. */
const PLAY_WORK = 30;
const RANKING_WORK = 60;
const LANE_WORK = 8;

/** A position with a running estimate of who stands better, and a count of the work done on it. */
export class Board {
  readonly position: Position;
  /** Counts the work that this board's methods do. Unlike time, it is the same on every run and machine. */
  work = 0;
  /** How many stones have been tried on it. */
  played = 0;
  private readonly table: LineTable;
  private readonly states: Uint16Array;
  private redLead = 0;
  private readonly urgencies: number[] = [];

  constructor({ rules, moves }: Pick<MoveRequest, "rules" | "moves">) {
    // The name is parsed again, so that a stranger's request cannot ask for a board beyond the limits.
    this.position = Position.after(rules.name, moves);
    this.table = lineTableOf(this.position.variant);
    this.states = new Uint16Array(this.table.lineCount);
    for (const cell of this.position.moves) this.add(cell, this.position.cells[cell] as Colour);
  }

  /** How much better than the opponent a colour stands, by the lines that are still open to each. */
  leadOf(colour: Colour): number {
    return colour === 1 ? this.redLead : -this.redLead;
  }

  play(cell: number): void {
    this.played++;
    this.add(cell, this.position.player);
    this.position.play(cell);
  }

  undo(): void {
    const { position, states } = this;
    const cell = position.moves[position.stones - 1];
    position.undo();
    const { first, lines } = this.table;
    const step = this.table.step[position.player];
    const gain = this.table.gain[position.player];
    let lost = 0;
    for (let at = first[cell], end = first[cell + 1]; at < end; at++) {
      states[lines[at]] -= step;
      lost += gain[states[lines[at]]];
    }
    this.redLead -= position.player === 1 ? lost : -lost;
  }

  /** How much the mover wants a cell. A win outranks a block, which outranks all else; a loss comes last. */
  urgencyOf(cell: number): number {
    const { states } = this;
    const { first, lines } = this.table;
    const urgency = this.table.urgency[this.position.player];
    const end = first[cell + 1];
    let sum = 0;
    for (let at = first[cell]; at < end; at++) sum += urgency[states[lines[at]]];
    this.work += end - first[cell];
    return sum;
  }

  /** Up to `most` open cells, the most urgent first. A win, or a block that cannot wait, is returned alone. */
  promisingCells(most: number): number[] {
    const { position, urgencies } = this;
    const cells: number[] = [];
    this.work += RANKING_WORK;
    for (const lane of position.variant.entry.lanes) {
      const cell = restingCell(position.cells, lane);
      this.work += LANE_WORK + (cell < 0 ? lane.length : (cell - lane.start) / lane.step);
      if (cell < 0) continue;
      const urgency = this.urgencyOf(cell);
      if ((cells.length === most && urgency <= urgencies[most - 1]) || cells.includes(cell)) continue;
      let place = Math.min(cells.length, most - 1);
      for (; place > 0 && urgencies[place - 1] < urgency; place--) {
        cells[place] = cells[place - 1];
        urgencies[place] = urgencies[place - 1];
      }
      cells[place] = cell;
      urgencies[place] = urgency;
    }
    return urgencies[0] >= (position.stonesLeft === 1 ? OTHER_LINE : OWN_LINE) ? [cells[0]] : cells;
  }

  private add(cell: number, colour: Colour): void {
    const { states } = this;
    const { first, lines } = this.table;
    const step = this.table.step[colour];
    const gain = this.table.gain[colour];
    const end = first[cell + 1];
    let gained = 0;
    for (let at = first[cell]; at < end; at++) {
      gained += gain[states[lines[at]]];
      states[lines[at]] += step;
    }
    this.redLead += colour === 1 ? gained : -gained;
    this.work += PLAY_WORK + 3 * (end - first[cell]);
  }
}
