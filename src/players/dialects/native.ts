import { PROTOCOL_VERSION } from "../../../protocol/limits.js";
import type { Variant } from "../../game/variant.js";
import type { Question } from "../../referee/player.js";
import { memoize } from "../../support/memoize.js";
import type { Dialect } from "./dialect.js";

const [ZERO, COMMA] = Buffer.from("0,");
/** Upper bounds on the JSON of one cell, and of everything after the legal moves. */
const CELL_BYTES = 40;
const TAIL_BYTES = 200;
const FIRST_CELLS = 32;
const LEGAL_MOVES = Buffer.from('],"legalMoves":[');

/** The pieces of a request that depend on the rules alone, as JSON. */
const piecesOf = memoize(
  ({ rules, shape }: Variant) => ({
    rules: JSON.stringify(rules),
    cells: shape.allCells.map((cell) => Buffer.from(JSON.stringify(cell))),
    emptyBoard: JSON.stringify(Array(shape.height * shape.depth).fill(Array(shape.width).fill(0))),
  }),
  (variant) => variant.rules.name,
);

/** Copies a piece and returns where it ends. For so few bytes a loop is quicker than `copy`. */
function put(bytes: Buffer, at: number, piece: Buffer): number {
  for (let offset = 0; offset < piece.length; offset++) bytes[at + offset] = piece[offset];
  return at + piece.length;
}

/** One game's request, kept as bytes and changed in place: stringifying it would cost more than all other refereeing. */
class RequestBytes {
  private readonly cells: Buffer[];
  private readonly youAt: number;
  private readonly boardAt: number;
  private bytes: Buffer;
  private movesEnd: number;
  private stones = 0;

  constructor({ gameId, practice, position }: Question) {
    const { rules, cells, emptyBoard } = piecesOf(position.variant);
    const head = `{"type":"move","protocol":${PROTOCOL_VERSION},"gameId":"${gameId}","practice":${practice},"rules":${rules},"you":`;
    const start = `${head}0,"board":${emptyBoard},"moves":[`;
    this.cells = cells;
    this.youAt = head.length;
    this.boardAt = start.indexOf("[[", head.length);
    this.bytes = Buffer.allocUnsafe(start.length + FIRST_CELLS * CELL_BYTES + TAIL_BYTES);
    this.movesEnd = this.bytes.write(start, "latin1");
  }

  write({ position, drawOffered, moveMs, bankMs, lastMs }: Question): Buffer {
    const legal = position.legalCells();
    const room = this.movesEnd + (position.stones - this.stones + legal.length) * CELL_BYTES + TAIL_BYTES;
    if (room > this.bytes.length) this.bytes = Buffer.concat([this.bytes], 2 * room);
    const { bytes, cells } = this;
    let at = this.movesEnd;
    bytes[this.youAt] = ZERO + position.player;
    for (; this.stones < position.stones; this.stones++) {
      const index = position.moves[this.stones];
      // After "[[", each cell takes two characters, and each row two more.
      bytes[this.boardAt + 2 * (1 + index + Math.floor(index / position.shape.width))] = ZERO + position.cells[index];
      if (this.stones > 0) bytes[at++] = COMMA;
      at = put(bytes, at, cells[index]);
    }
    this.movesEnd = at;
    at = put(bytes, at, LEGAL_MOVES);
    for (const index of legal) {
      if (index !== legal[0]) bytes[at++] = COMMA;
      at = put(bytes, at, cells[index]);
    }
    const time = `{"moveMs":${moveMs},"bankMs":${Math.floor(bankMs)},"lastMs":${lastMs}}`;
    at += bytes.write(
      `],"stonesLeft":${position.stonesLeft},"drawOffered":${drawOffered},"time":${time}}`,
      at,
      "latin1",
    );
    return bytes.subarray(0, at);
  }
}

const requests = new WeakMap<Question, RequestBytes>();

/** The protocol of `protocol/bot.ts`. */
export const native: Dialect = {
  encode(question) {
    let request = requests.get(question);
    if (!request) {
      request = new RequestBytes(question);
      requests.set(question, request);
    }
    const bytes = request.write(question);
    const { rejected } = question;
    return rejected ? `${String(bytes).slice(0, -1)},"rejected":${JSON.stringify(rejected)}}` : bytes;
  },
  decode: (json) => json,
};
