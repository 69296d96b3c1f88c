import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { blocks } from "../support/docs.js";
import { freePort } from "../support/postgres-server.js";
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
  const folder = newFolder();
  const [key, certificate, settings] = ["key.pem", "certificate.pem", "nginx.conf"].map((name) => join(folder, name));
  const request =
    "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=arena -addext subjectAltName=IP:127.0.0.1";
  execFileSync("openssl", [...request.split(" "), "-keyout", key, "-out", certificate], { stdio: "ignore" });
  const port = await freePort();
  const location = blocks("docs/connect.md", "nginx")[0].replace("http://127.0.0.1:4000", arenaUrl);
  const scratch = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((kind) => `${kind}_temp_path ${folder};`);
  writeFileSync(
    settings,
    `daemon off; master_process off; pid ${folder}/pid; error_log stderr; events { worker_connections 4096; }
    http { access_log off; ${scratch.join(" ")}
      server { listen 127.0.0.1:${port} ssl; ssl_certificate ${certificate}; ssl_certificate_key ${key}; ${location} } }`,
  );
  const start = () => spawn("/usr/sbin/nginx", ["-e", "stderr", "-c", settings], { stdio: "ignore" });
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
