import { Client } from "undici";
import { Position } from "../../src/game/index.js";
import { native } from "../../src/players/dialects/native.js";
import { timeOrderedId } from "../../src/referee/ids.js";

const HEADERS = ["content-type", "application/json", "accept-encoding", "identity", "user-agent", "c4arena"];
const MAX_BODIES = 20_000;

/** The requests that the referee sends for these games, made beforehand. */
export function requestsOf(records) {
  const bodies = [];
  for (const { rules, moves, opening } of records) {
    const position = Position.after(rules, moves.slice(0, opening));
    const question = {
      gameId: timeOrderedId(),
      practice: false,
      position,
      moveMs: 1000,
      bankMs: 2000,
      lastMs: 0.12,
      drawOffered: false,
    };
    for (const move of moves.slice(opening)) {
      if (bodies.length < MAX_BODIES) bodies.push(Buffer.from(native.encode(question)));
      position.play(position.find(move));
    }
  }
  return bodies;
}

/** The limit for any referee on undici: requests a second when nothing is done but sending and receiving. */
export async function bareLoop(url, bodies, requests, concurrency) {
  let sent = 0;
  const startedAt = performance.now();
  const lane = async () => {
    const client = new Client(url, { headersTimeout: 0, bodyTimeout: 0 });
    await new Promise((resolve, reject) => {
      const next = () => {
        if (sent >= requests) return resolve();
        const body = bodies[sent++ % bodies.length];
        client.dispatch(
          { method: "POST", path: sent % 2 ? "/a" : "/b", headers: HEADERS, body, blocking: false },
          handler,
        );
      };
      const ignore = () => {};
      const handler = {
        onRequestStart: ignore,
        onResponseStart: ignore,
        onResponseData: ignore,
        onResponseEnd: next,
        onResponseError: (_, error) => reject(error),
      };
      next();
    });
    await client.close();
  };
  await Promise.all(Array.from({ length: concurrency }, lane));
  return requests / ((performance.now() - startedAt) / 1000);
}
