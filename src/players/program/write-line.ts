import type { Writable } from "node:stream";

const NEWLINE = "\n".charCodeAt(0);

/** One buffer serves line after line, since a new one for each would keep the garbage collector busy. */
let spare = Buffer.alloc(0);

/** Writes a request and its newline in one go. The request's buffer may be changed afterwards. */
export function writeLine(stream: Writable, request: Buffer | string): void {
  if (typeof request === "string") {
    stream.write(`${request}\n`);
    return;
  }
  if (spare.length <= request.length) spare = Buffer.allocUnsafe(2 * request.length + 1);
  spare.set(request);
  spare[request.length] = NEWLINE;
  stream.write(spare.subarray(0, request.length + 1));
  // A stream that could not take it all at once still needs the buffer.
  if (stream.writableLength > 0) spare = Buffer.alloc(0);
}
