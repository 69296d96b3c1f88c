const MAX_BYTES_PER_CHARACTER = 3;

/** What was written: so many bytes at the start of the room, then the text that did not fit. */
export interface Filling {
  bytes: number;
  overflow: string;
}

/**
 * Carries a thread's output to another in memory that both share and use again. Fresh buffers or long strings would
 * pile up on a thread that seldom collects garbage, or force it to.
 */
export class Room {
  readonly filling: Filling = { bytes: 0, overflow: "" };
  private readonly buffer: Buffer;

  constructor(memory: SharedArrayBuffer) {
    this.buffer = Buffer.from(memory);
  }

  write(text: string): void {
    const { buffer, filling } = this;
    if (filling.overflow || text.length * MAX_BYTES_PER_CHARACTER > buffer.length - filling.bytes)
      filling.overflow += text;
    else filling.bytes += buffer.write(text, filling.bytes);
  }
}

/** The output in order. It holds until the memory is filled again. */
export const piecesIn = (memory: SharedArrayBuffer, { bytes, overflow }: Filling): (Uint8Array | string)[] =>
  [new Uint8Array(memory, 0, bytes), overflow].filter((piece) => piece.length > 0);
