// Serves random bots that answer at once, at every path of one port, and prints the address.
import { createServer } from "node:http";

const server = createServer({ keepAliveTimeout: 600_000 }, (request, response) => {
  let body = "";
  request.setEncoding("utf8");
  request.on("data", (piece) => {
    body += piece;
  });
  request.on("end", () => {
    const { legalMoves } = JSON.parse(body);
    response.end(JSON.stringify(legalMoves[Math.floor(Math.random() * legalMoves.length)]));
  });
});
server.listen(Number(process.argv[2] ?? 0), "127.0.0.1", () =>
  console.log(`http://127.0.0.1:${server.address().port}`),
);
