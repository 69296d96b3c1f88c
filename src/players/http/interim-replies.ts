import type { Socket } from "node:net";

/** How much may come in interim replies before one real reply. */
const MAX_INTERIM_BYTES = 64 * 1024;
/** Where the status begins in `HTTP/1.1 100 Continue`. */
const STATUS_AT = 9;
const ONE = "1".charCodeAt(0);
/** Any 1xx but 101, after which no reply follows. */
const INTERIM_START = /^HTTP\/1\.\d 1(?!01)\d\d/;
const HEAD_END = /\r?\n\r?\n/;

/**
 * Takes interim (1xx) replies out of what a socket reads. A client must accept them even if it asked for none,
 * but undici hangs up on `100 Continue`. Call the returned function before each request.
 */
export function skipInterimReplies(socket: Socket): () => void {
  const read = socket.read.bind(socket);
  /** How many more bytes of interim replies may come. It is 0 once the real reply has begun. */
  let allowance = 0;
  let held: Buffer | undefined;

  socket.read = (size) => {
    const chunk: Buffer | null = read(size);
    if (chunk === null || allowance <= 0) return chunk;
    let bytes = held ? Buffer.concat([held, chunk]) : chunk;
    held = undefined;
    while (bytes.length > 0) {
      const length = interimLength(bytes);
      if (length === 0 || Math.min(length, bytes.length) > allowance) {
        allowance = 0;
        return bytes;
      }
      if (length === Infinity) break;
      allowance -= length;
      bytes = bytes.subarray(length);
    }
    held = bytes;
    return null;
  };
  return () => {
    allowance = MAX_INTERIM_BYTES;
    held = undefined;
  };
}

/** The length of the interim reply that the bytes begin with: 0 if there is none, and Infinity if more must come first. */
function interimLength(bytes: Buffer): number {
  if (bytes.length > STATUS_AT && bytes[STATUS_AT] !== ONE) return 0;
  const text = bytes.toString("latin1");
  // If the status line is still incomplete, pad it with the rest of a typical one before testing it.
  if (!INTERIM_START.test(text + "HTTP/1.1 100".slice(text.length))) return 0;
  const end = HEAD_END.exec(text);
  return end ? end.index + end[0].length : Infinity;
}
