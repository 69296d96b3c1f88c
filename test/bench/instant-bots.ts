// Serves bots that answer at once, at every path of one port, and prints the address.
// They play Connect Four at random, under /info with four numbers a move.
// Under /snake they play Battlesnake, and /calls counts those requests.
import { createServer } from "node:http";

const STEPS = Object.entries({ up: [0, 1], down: [0, -1], left: [-1, 0], right: [1, 0] });
let snakeCalls = 0;

/** Makes for food and avoids bodies, so that games are long and the peer's start-up counts for little. */
function snakeMove({ board, you: { head, health } }) {
  const bodies = board.snakes.flatMap((snake) => snake.body);
  const goal =
    health < 40 && board.food[0]
      ? board.food[0]
      : board.snakes.find((snake) => snake.head.x === head.x && snake.head.y === head.y)?.body.at(-1);
  const cost = ([, [right, up]]) => {
    const [x, y] = [head.x + right, head.y + up];
    const isDeadly =
      x < 0 || y < 0 || x >= board.width || y >= board.height || bodies.some((part) => part.x === x && part.y === y);
    return isDeadly ? 1000 : Math.abs(goal.x - x) + Math.abs(goal.y - y);
  };
  return { move: STEPS.reduce((best, step) => (cost(step) < cost(best) ? step : best))[0] };
}

function answer(path, body) {
  if (path === "/calls") return snakeCalls;
  if (path.startsWith("/snake")) {
    snakeCalls++;
    return path.endsWith("/move") ? snakeMove(JSON.parse(body)) : { apiversion: "1" };
  }
  const { legalMoves } = JSON.parse(body);
  const luck = Math.random();
  const move = legalMoves[Math.floor(luck * legalMoves.length)];
  if (!path.startsWith("/info")) return move;
  move.info = { value: Math.round(200 * luck - 100) / 100, depth: 9, nodes: Math.floor(1e5 * luck), tokens: 512 };
  return move;
}

const server = createServer({ keepAliveTimeout: 600_000 }, (request, response) => {
  let body = "";
  request.setEncoding("utf8");
  request.on("data", (piece) => {
    body += piece;
  });
  request.on("end", () => response.end(JSON.stringify(answer(request.url, body))));
});
server.listen(Number(process.argv[2] ?? 0), "127.0.0.1", () =>
  console.log(`http://127.0.0.1:${server.address().port}`),
);
