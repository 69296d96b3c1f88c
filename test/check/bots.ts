import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { seededRandom } from "../../src/game/index.js";
import { listenAtOwnPort } from "../support/ports.js";

/** A server on loopback that lasts as long as the test. `handle` gets the parsed body, the response and the request. */
export async function serve(handle, options = {}) {
  const server = createServer(options, async (incoming, response) => {
    try {
      const body = await text(incoming);
      await handle(body && JSON.parse(body), response, incoming);
    } catch {
      response.writeHead(500).end("Internal Server Error");
    }
  });
  await listenAtOwnPort(server);
  const stop = () => void server.close().closeAllConnections();
  onTestFinished(stop);
  return { url: `http://127.0.0.1:${server.address().port}`, server, stop };
}

/** A handler that sends what `choose` returns as JSON. */
export const replying = (choose) => async (request, response) => response.end(JSON.stringify(await choose(request)));

export const firstLegal = ({ legalMoves }) => legalMoves[0];

export function chooser(seed) {
  const random = seededRandom(seed);
  return (items) => items[Math.floor(random() * items.length)];
}

export const COLUMNS = [0, 1, 2, 3, 4, 5, 6];

/** Whether a stone at a cell makes four, as a student would write it. */
function makesFour(at, row, column, colour) {
  const run = (rows, columns) => {
    let length = 0;
    while (at(row + (length + 1) * rows, column + (length + 1) * columns) === colour) length++;
    return length;
  };
  const directions = [
    [0, 1],
    [1, 0],
    [1, 1],
    [1, -1],
  ];
  return directions.some(([rows, columns]) => run(rows, columns) + run(-rows, -columns) >= 3);
}

/** A bot that wins or blocks and always plays legally. Each part can be replaced by a mistaken one. */
export const tactician =
  ({
    colours = ({ you }) => [you, 3 - you],
    cellOf = (board, row, column) => board[row]?.[column],
    rowOf = (_board, move) => move.row,
  } = {}) =>
  (request) => {
    const { board, legalMoves } = request;
    const at = (row, column) => cellOf(board, row, column);
    const urgent = colours(request).map((colour) =>
      legalMoves.find((move) => makesFour(at, rowOf(board, move), move.column, colour)),
    );
    return urgent.find(Boolean) ?? legalMoves[legalMoves.length >> 1];
  };
