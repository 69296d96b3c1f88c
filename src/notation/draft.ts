import type { GameRecord } from "../../protocol/record.js";
import { settle } from "./ending.js";
import { Fault, faultAfter } from "./fault.js";
import { Tags } from "./read-tags.js";
import { recordOf } from "./record.js";
import { Replay } from "./replay.js";
import { lineAt, scanMoves } from "./scan.js";
import type { Notation } from "./stones.js";

/** How a game's moves are laid out, which decides where the next game begins. */
export type Layout = "numbered" | "unnumbered" | "digits";

const AMBIGUOUS =
  "these numbers are a legal game in both centre and simple notation, so it is ambiguous; " +
  "give --from centre or --from simple, or a Notation tag";

/** The text of one transcript, gathered until it is known to be whole. */
export class Draft {
  readonly tags = new Tags();
  hasTags = false;
  hasTableHeader = false;
  /** Undefined until a line holds more than comments. */
  layout: Layout | undefined;
  /** The first thing found wrong. From then on, lines only serve to find the game's end. */
  fault: Fault | undefined;
  characters = 0;
  private readonly lines: string[] = [];
  private readonly lineNumbers: number[] = [];

  constructor(readonly firstLine: number) {}

  add(text: string, line: number): void {
    if (this.fault) return;
    this.lines.push(text);
    this.lineNumbers.push(line);
  }

  /** Replays the game. `rules` and `from` apply where no tag says otherwise. */
  toRecord(rules: string, from: Notation | undefined): GameRecord {
    if (this.fault) throw this.fault;
    if (!this.hasTags && !this.layout) throw new Fault("this is no game: it has neither tags nor moves");
    const notation = this.layout === "digits" ? "simple" : (this.tags.notation ?? from);
    const centre = this.read(rules, notation ?? "centre");
    const game = notation ? centre : this.choose(centre, this.read(rules, "simple"));
    if (game instanceof Fault) throw game;
    return game;
  }

  /** The one reading that is legal, or the fault of the one that came further. */
  private choose(centre: GameRecord | Fault, simple: GameRecord | Fault): GameRecord | Fault {
    if (simple instanceof Fault) return centre instanceof Fault && simple.stones > centre.stones ? simple : centre;
    if (centre instanceof Fault) return simple;
    const same = centre.moves.every((move, at) => move.column === simple.moves[at].column);
    return same ? centre : new Fault(AMBIGUOUS, this.lineNumbers[0]);
  }

  private read(rules: string, notation: Notation): GameRecord | Fault {
    const { header } = this.tags;
    try {
      const replay = new Replay(header.rules ?? rules, notation, header.termination);
      scanMoves(this.lines, this.lineNumbers, this.layout === "digits", replay);
      const { position, moves, result = header.result } = replay;
      if (header.result && result !== header.result) {
        throw faultAfter(position, `the result after the moves is ${result}, but the Result tag is ${header.result}`);
      }
      header.comment = replay.comment;
      const ending = settle(position, moves, { result, termination: header.termination }, replay.ending);
      return recordOf(header, position, moves, ending);
    } catch (thrown) {
      return Fault.from(thrown, lineAt(this.lineNumbers.at(-1) ?? this.firstLine, this.lines.at(-1) ?? ""));
    }
  }
}
