// A Connect Four bot for c4arena. Try it with: c4arena tournament ./bot.ts greedy
// To serve it at a URL: npx tsx bot.ts [PORT], or from Node 22.18 on: node bot.ts [PORT]

import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { createInterface } from "node:readline";
import { json } from "node:stream/consumers";

/** Counted from 0, with row 0 at the bottom. Only 3D boards have slices. */
interface Move {
  column: number;
  row: number;
  slice?: number;
}

interface Reply extends Move {
  /** Up to 16 public numbers, such as { value: 0.4, depth: 9 }. value is how well you think you stand, from -1 to 1. */
  info?: Record<string, number>;
  /** Text that only you and the arena's admin can read. */
  log?: string;
}

interface MoveRequest {
  type: "move";
  gameId: string;
  rules: { name: string; width: number; height: number; depth: number; connect: number; goal: string };
  /** Your colour: 1 is Red, 2 is Yellow. */
  you: 1 | 2;
  /** board[row][column]: 0 for an empty cell, else the stone's colour. */
  board: number[][];
  moves: Move[];
  /** Any of these is a valid reply. */
  legalMoves: Move[];
  stonesLeft: number;
  time: { moveMs: number; bankMs: number };
  /** Under --retries: why your last reply for this stone was refused. */
  rejected?: { cause: string };
}

/** This is the function to change. It may be async. */
function chooseMove(request: MoveRequest): Reply | Promise<Reply> {
  return request.legalMoves[Math.floor(Math.random() * request.legalMoves.length)];
}

// The rest talks to the referee: a web server, and lines when c4arena runs this file.

const MAX_REQUEST_BYTES = 1024 * 1024;

const server = createServer({ keepAliveTimeout: 600_000 }, async (incoming, response) => {
  if (incoming.method !== "POST") {
    return response.end("This Connect Four bot is running. Test it with: c4arena check URL\n");
  }
  if (!(Number(incoming.headers["content-length"]) <= MAX_REQUEST_BYTES)) return response.writeHead(413).end();
  try {
    const request = (await json(incoming)) as MoveRequest;
    const reply = request.type === "move" ? await chooseMove(request) : {};
    response.setHeader("Content-Type", "application/json").end(JSON.stringify(reply));
  } catch (error) {
    console.error(error);
    response.writeHead(500).end("The bot failed; its log has the error\n");
  }
});

const host = process.env.HOST || "127.0.0.1";
const port = process.argv.slice(2).at(-1) || process.env.PORT || "8000";
server.on("error", (error) => {
  console.error(`Cannot listen on ${host}, port ${port}: ${error.message}. Give another port as the argument.`);
  process.exit(1);
});

async function answerLines() {
  globalThis.console = new console.Console(process.stderr); // so that nothing you log is taken for a reply
  for await (const line of createInterface({ input: process.stdin })) {
    const request = JSON.parse(line) as MoveRequest;
    if (request.type === "move") process.stdout.write(`${JSON.stringify(await chooseMove(request))}\n`);
  }
}

if (process.env.C4ARENA_STDIO === "1") void answerLines();
else server.listen(Number(port), host, () => console.log(`http://${host}:${(server.address() as AddressInfo).port}`));
