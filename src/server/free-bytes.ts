// Frees the bytes of games as soon as they are sent, or their reader has left. The garbage collector would let 64 MB
// of them pile up, and then stop this thread for a full collection.
import { MessageChannel } from "node:worker_threads";

/** Memory that is transferred to a closed port is freed at once. */
const nowhere = new MessageChannel().port1;
nowhere.close();

/** Empties the bytes. Call it only once their write or its socket has ended, since the system reads them until then. */
export function free({ buffer, byteLength }: Uint8Array<ArrayBuffer>): void {
  if (byteLength === buffer.byteLength) nowhere.postMessage(null, [buffer]);
}
