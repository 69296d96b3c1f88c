import { spawn } from "node:child_process";
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { NGINX, prepareNginx } from "../support/nginx.js";
import { freePort } from "../support/ports.js";
import { newFolder } from "./processes.js";

/** A TCP relay on loopback that can be cut. */
async function startCable(toPort) {
  const sockets = new Set();
  let isCut = false;
  const server = createServer({ noDelay: true }, (near) => {
    if (isCut) return near.destroy();
    const far = connect({ port: toPort, host: "127.0.0.1", noDelay: true });
    for (const [one, other] of [
      [near, far],
      [far, near],
    ]) {
      sockets.add(one.on("error", () => {}).on("close", () => sockets.delete(one) && other.destroy()));
      one.pipe(other);
    }
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  async function cut(ms) {
    isCut = true;
    for (const socket of sockets) socket.destroy();
    await sleep(ms);
    isCut = false;
  }
  return { port: server.address().port, cut };
}

/** nginx with TLS and the manual's settings in front of an arena, reached through a cable that can be cut. */
export async function startTlsProxy(arenaUrl) {
  const port = await freePort();
  const { certificate, args } = prepareNginx(newFolder(), { [port]: arenaUrl });
  const start = () => spawn(NGINX, args, { stdio: "ignore" });
  let nginx = start();
  process.on("exit", () => nginx.kill("SIGKILL"));
  const cable = await startCable(port);
  await sleep(500);
  async function restart() {
    nginx.kill();
    await once(nginx, "exit");
    nginx = start();
  }
  return { url: `https://127.0.0.1:${cable.port}`, certificate, cut: cable.cut, restart };
}
