import { randomInt } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:net";

// A port that the system chose goes to any other server as soon as it is closed. Tests need a closed port to stay
// closed, or to open it again, so each test file counts through a range of its own, below those that the system gives.
const RANGE = 1000;
const FIRST = 20_000 + RANGE * (Number(process.env.VITEST_POOL_ID ?? 0) % 12);
let counter = randomInt(RANGE);

/** Makes a server listen on loopback, at a port that no other server of the tests will take soon. */
export async function listenAtOwnPort(server) {
  for (let left = RANGE; ; left--) {
    try {
      return await once(server.listen(FIRST + (counter++ % RANGE), "127.0.0.1"), "listening");
    } catch (error) {
      if (error.code !== "EADDRINUSE" || left === 0) throw error;
    }
  }
}

export async function freePort() {
  const server = createServer();
  await listenAtOwnPort(server);
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}
