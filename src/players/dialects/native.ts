import { PROTOCOL_VERSION } from "../../../protocol/limits.js";
import type { Variant } from "../../game/variant.js";
import type { Question } from "../../referee/player.js";
import { ByteWriter, type Phrase, phraseOf } from "../../support/byte-writer.js";
import { memoize } from "../../support/memoize.js";
import type { Dialect } from "./dialect.js";

/** Room for the moves and the legal moves of most games on the standard board. */
const CELLS_BYTES = 1280;
const [COMMA, LEGAL_MOVES, STONES_LEFT] = [",", '],"legalMoves":[', '],"stonesLeft":'].map(phraseOf);
const [NO_OFFER, OFFER] = [false, true].map((offer) => phraseOf(`,"drawOffered":${offer},"time":{"moveMs":`));
const [BANK_MS, LAST_MS, NULL, END] = [',"bankMs":', ',"lastMs":', "null", "}}"].map(phraseOf);

/** The pieces of a request that depend on the rules alone, as JSON. */
const piecesOf = memoize(
  ({ rules, shape }: Variant) => ({
    rules: JSON.stringify(rules),
    cells: shape.allCells.map((cell) => phraseOf(JSON.stringify(cell))),
    emptyBoard: JSON.stringify(Array(shape.height * shape.depth).fill(Array(shape.width).fill(0))),
  }),
  (variant) => variant.rules.name,
);

/** One game's request, kept as bytes and changed in place: stringifying it would cost more than all other refereeing. */
class RequestBytes {
  private readonly cells: Phrase[];
  private readonly youAt: number;
  private readonly boardAt: number;
  private readonly out: ByteWriter;
  private movesEnd: number;
  private stones = 0;

  constructor({ gameId, practice, position }: Question) {
    const { rules, cells, emptyBoard } = piecesOf(position.variant);
    const head = `{"type":"move","protocol":${PROTOCOL_VERSION},"gameId":"${gameId}","practice":${practice},"rules":${rules},"you":`;
    const start = `${head}0,"board":${emptyBoard},"moves":[`;
    this.cells = cells;
    this.youAt = head.length;
    this.boardAt = start.indexOf("[[", head.length);
    this.out = new ByteWriter(Buffer.allocUnsafe(start.length + CELLS_BYTES));
    this.out.text(start);
    this.movesEnd = this.out.size;
  }

  write({ position, drawOffered, moveMs, bankMs, lastMs }: Question): Buffer {
    const { out, cells } = this;
    out.size = this.movesEnd;
    out.setDigit(this.youAt, position.player);
    for (; this.stones < position.stones; this.stones++) {
      const index = position.moves[this.stones];
      // After "[[", each cell takes two characters, and each row two more.
      out.setDigit(this.boardAt + 2 * (1 + index + Math.floor(index / position.shape.width)), position.cells[index]);
      if (this.stones > 0) out.phrase(COMMA);
      out.phrase(cells[index]);
    }
    this.movesEnd = out.size;
    out.phrase(LEGAL_MOVES);
    const legal = position.legalCells();
    for (const index of legal) {
      if (index !== legal[0]) out.phrase(COMMA);
      out.phrase(cells[index]);
    }
    out.phrase(STONES_LEFT);
    out.number(position.stonesLeft);
    out.phrase(drawOffered ? OFFER : NO_OFFER);
    out.number(moveMs);
    out.phrase(BANK_MS);
    out.number(Math.floor(bankMs));
    out.phrase(LAST_MS);
    if (lastMs === null) out.phrase(NULL);
    else out.number(lastMs);
    out.phrase(END);
    // Unless the writer had to grow, its bytes are the Buffer that it was given.
    const { written } = out;
    return Buffer.isBuffer(written) ? written : Buffer.from(written.buffer, written.byteOffset, written.length);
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
