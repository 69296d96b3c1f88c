// Frees the bytes of games as soon as they are sent. The garbage collector would let 64 MB of them pile up, and then
// stop this thread for a full collection.
import { Writable } from "node:stream";
import { MessageChannel } from "node:worker_threads";

/** Memory that is transferred to a closed port is freed at once. */
const nowhere = new MessageChannel().port1;
nowhere.close();

/** Empties the bytes. Call it only when the system has taken them all, since a write may still read them before. */
export function free({ buffer, byteLength }: Uint8Array<ArrayBuffer>): void {
  if (byteLength === buffer.byteLength) nowhere.postMessage(null, [buffer]);
}

/** Passes pieces on, and frees each when it has been sent. */
export const freeWhenSent = (outgoing: Writable): Writable =>
  new Writable({
    write(piece, _, done) {
      outgoing.write(piece, (error) => {
        // A reader that has left is no failure. The end of its response stops the source.
        if (error) return;
        free(piece);
        done();
      });
    },
    final: (done) => void outgoing.end(() => done()),
    destroy(error, done) {
      if (error) outgoing.destroy();
      done(error);
    },
  });
