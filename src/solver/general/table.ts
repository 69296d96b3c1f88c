/*
 * The general search's table of proven bounds, shared by all rules. A position is known by three random
 * words: one picks the slot and two check it, so a false hit has a chance of 2⁻⁶⁴ a look-up.
 */

const SLOT_BITS = 20;
const SLOT_WORDS = 4;
/** Beyond every score. */
export const UNBOUNDED = 0x7fff;

/** A position's three words. */
export type Hash = Int32Array;

/** A slot is two check words, the two bounds in one word, and the move that proved the lower one. */
export class Table {
  private readonly words = new Int32Array(SLOT_WORDS << SLOT_BITS);
  /** What the last `look` found. */
  lower = -UNBOUNDED;
  upper = UNBOUNDED;
  cell = -1;

  look(hash: Hash): void {
    const { words } = this;
    const at = (hash[0] >>> (32 - SLOT_BITS)) * SLOT_WORDS;
    const hit = words[at] === hash[1] && words[at + 1] === hash[2];
    this.lower = hit ? (words[at + 2] << 16) >> 16 : -UNBOUNDED;
    this.upper = hit ? words[at + 2] >> 16 : UNBOUNDED;
    this.cell = hit ? words[at + 3] : -1;
  }

  store(hash: Hash, lower: number, upper: number, cell: number): void {
    const { words } = this;
    const at = (hash[0] >>> (32 - SLOT_BITS)) * SLOT_WORDS;
    words[at] = hash[1];
    words[at + 1] = hash[2];
    words[at + 2] = (upper << 16) | (lower & 0xffff);
    words[at + 3] = cell;
  }
}
