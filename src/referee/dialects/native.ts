import { PROTOCOL_VERSION } from "../../../protocol/limits.js";
import type { Position } from "../../game/position.js";
import { remembering } from "../../game/remembering.js";
import type { Variant } from "../../game/variant.js";
import type { Question } from "../player.js";
import type { Dialect } from "./dialect.js";

/** The pieces of a request that depend on the rules alone, as JSON. */
const piecesOf = remembering(
  ({ rules, shape }: Variant) => ({
    rules: JSON.stringify(rules),
    cells: Array.from({ length: shape.size }, (_, index) => JSON.stringify(shape.cellAt(index))),
    emptyBoard: JSON.stringify(Array(shape.height * shape.depth).fill(Array(shape.width).fill(0))),
  }),
  (variant) => variant.rules.name,
);

/** One game's request, kept as text and extended a stone at a time: several times faster than stringifying it. */
class RequestText {
  private readonly position: Position;
  private readonly head: string;
  private readonly cells: string[];
  private board: string;
  private moves = "";
  private stones = 0;

  constructor({ gameId, practice, position }: Question) {
    const { rules, cells, emptyBoard } = piecesOf(position.variant);
    this.position = position;
    this.cells = cells;
    this.board = emptyBoard;
    this.head = `{"type":"move","protocol":${PROTOCOL_VERSION},"gameId":${JSON.stringify(gameId)},"practice":${practice},"rules":${rules},"you":`;
  }

  write({ drawOffered, moveMs, bankMs, lastMs }: Question): string {
    const { position, cells } = this;
    for (; this.stones < position.stones; this.stones++) {
      const index = position.moves[this.stones];
      // After "[[", each cell takes two characters, and each row two more.
      const at = 2 * (1 + index + Math.floor(index / position.shape.width));
      this.board = this.board.slice(0, at) + position.cells[index] + this.board.slice(at + 1);
      this.moves += this.stones === 0 ? cells[index] : `,${cells[index]}`;
    }
    let legal = "";
    for (const index of position.legalCells()) legal += legal === "" ? cells[index] : `,${cells[index]}`;
    const time = `{"moveMs":${moveMs},"bankMs":${Math.floor(bankMs)},"lastMs":${lastMs}}`;
    return `${this.head}${position.player},"board":${this.board},"moves":[${this.moves}],"legalMoves":[${legal}],"stonesLeft":${position.stonesLeft},"drawOffered":${drawOffered},"time":${time}}`;
  }
}

const texts = new WeakMap<Question, RequestText>();

/** The protocol of `protocol/bot.ts`. */
export const native: Dialect = {
  refuses: () => undefined,
  encode(question) {
    let text = texts.get(question);
    if (!text) {
      text = new RequestText(question);
      texts.set(question, text);
    }
    return text.write(question);
  },
  decode: (json) => json,
};
