import { once } from "node:events";
import { createServer, request } from "node:http";
import { onTestFinished } from "vitest";

/** Stands before an arena, and can keep back a reply that the arena has already given. */
export async function startSlowProxy(arena) {
  let trap;
  const posts = [];
  const abandoned = [];
  const server = createServer((incoming, outgoing) => {
    const { method, headers, url } = incoming;
    if (/form/.test(headers["content-type"])) posts.push(url);
    // A connection that is kept could be closed by the arena just as it is used again.
    const forwarded = request(arena.url + url, { method, headers, agent: false }, (reply) => {
      if (trap?.method === method) {
        trap.sprung();
        trap = undefined;
        return void reply.resume();
      }
      outgoing.writeHead(reply.statusCode, reply.rawHeaders).flushHeaders();
      reply.on("error", () => outgoing.destroy()).pipe(outgoing);
    });
    incoming.pipe(forwarded.on("error", () => outgoing.destroy()));
    outgoing.on("close", () => {
      forwarded.destroy();
      if (method === "POST" && !outgoing.headersSent) abandoned.push(url);
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    posts,
    /** The posts that the browser gave up before their reply. */
    abandoned,
    /** The next reply to a POST never arrives. Settles when the arena has given it. */
    loseNextReply: () =>
      new Promise((sprung) => {
        trap = { method: "POST", sprung };
      }),
  };
}
