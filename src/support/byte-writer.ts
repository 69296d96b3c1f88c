const WORD_BYTES = 8;
const MAX_BYTES_PER_CHARACTER = 3;
const GROWTH = 1.5;
const [ZERO, POINT] = [..."0."].map((character) => character.charCodeAt(0));
const IS_PLAIN = Uint8Array.from({ length: 128 }, (_, code) => Number(/[\w .,:/+-]/.test(String.fromCharCode(code))));

const encoder = new TextEncoder();
const decoder = new TextDecoder();

type Bytes = Uint8Array<ArrayBuffer>;

const viewOf = (bytes: Bytes): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** Text that is written often. It is kept as words of eight bytes, each of which one instruction copies. */
export interface Phrase {
  readonly words: readonly number[];
  readonly length: number;
}

/** Takes only ASCII below DEL, since other bytes could make a word that is not a number. */
export function phraseOf(text: string): Phrase {
  const count = Math.ceil(text.length / WORD_BYTES);
  const view = viewOf(encoder.encode(text.padEnd(count * WORD_BYTES)));
  const words = Array.from({ length: count }, (_, word) => view.getFloat64(word * WORD_BYTES, true));
  return { words, length: text.length };
}

/** Writes UTF-8 into a buffer that grows. For many short phrases this is several times as fast as joining strings. */
export class ByteWriter {
  /** How many bytes are written. Lower it to write over the end. */
  size = 0;
  private view: DataView;

  constructor(private bytes: Bytes = new Uint8Array()) {
    this.view = viewOf(bytes);
  }

  /** What is written so far. It is not a copy. */
  get written(): Bytes {
    return this.bytes.subarray(0, this.size);
  }

  toString(): string {
    return decoder.decode(this.written);
  }

  phrase({ words, length }: Phrase): void {
    this.makeRoom(length + WORD_BYTES);
    const { view, size } = this;
    for (let word = 0; word < words.length; word++) view.setFloat64(size + word * WORD_BYTES, words[word], true);
    this.size = size + length;
  }

  text(text: string): void {
    const { read, written } = encoder.encodeInto(text, this.bytes.subarray(this.size));
    this.size += written;
    if (read === text.length) return;
    this.makeRoom(text.length - read + MAX_BYTES_PER_CHARACTER);
    this.text(text.slice(read));
  }

  /** Writes text after `escaped` has seen it. Plain words and numbers, which no format escapes, are copied directly. */
  escaping(text: string, escaped: (text: string) => string): void {
    const { length } = text;
    this.makeRoom(length);
    const { bytes, size } = this;
    let at = 0;
    for (; at < length; at++) {
      const code = text.charCodeAt(at);
      if (code >= IS_PLAIN.length || IS_PLAIN[code] === 0) break;
      bytes[size + at] = code;
    }
    if (at === length) this.size = size + length;
    else this.text(escaped(text));
  }

  /** Writes a number as JSON has it. Printing a fraction is slow, so whole hundredths, as in times, are worked out here. */
  number(value: number): void {
    const hundredths = Math.round(value * 100) | 0;
    if (!(value >= 0 && hundredths / 100 === value)) {
      this.text(JSON.stringify(value));
      return;
    }
    this.makeRoom("21474836.47".length);
    const { bytes } = this;
    let end = this.size + 1;
    for (let rest = value | 0; rest > 9; rest = (rest / 10) | 0) end++;
    for (let at = end - 1, rest = value | 0; at >= this.size; at--, rest = (rest / 10) | 0)
      bytes[at] = ZERO + (rest % 10);
    if (hundredths % 100 > 0) {
      bytes[end++] = POINT;
      bytes[end++] = ZERO + (((hundredths / 10) | 0) % 10);
      if (hundredths % 10 > 0) bytes[end++] = ZERO + (hundredths % 10);
    }
    this.size = end;
  }

  /** Writes a digit over one of the bytes that are written. */
  setDigit(at: number, digit: number): void {
    this.bytes[at] = ZERO + digit;
  }

  private makeRoom(room: number): void {
    if (this.size + room > this.bytes.length)
      this.grow(Math.max(this.size + room, Math.ceil(GROWTH * this.bytes.length)));
  }

  private grow(length: number): void {
    const larger = new Uint8Array(length);
    larger.set(this.written);
    this.bytes = larger;
    this.view = viewOf(larger);
  }
}
