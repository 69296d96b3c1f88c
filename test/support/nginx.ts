import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { blocks } from "./docs.js";

export const NGINX = "/usr/sbin/nginx";

/**
 * Makes a certificate for 127.0.0.1, and settings under which nginx serves each of `upstreams` (URLs by port) with TLS,
 * as the manual says. `args` start nginx with them.
 */
export function prepareNginx(folder, upstreams) {
  const [key, certificate, settings] = ["key.pem", "certificate.pem", "nginx.conf"].map((name) => join(folder, name));
  const request =
    "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=arena -addext subjectAltName=IP:127.0.0.1";
  execFileSync("openssl", [...request.split(" "), "-keyout", key, "-out", certificate], { stdio: "ignore" });
  const [location] = blocks("docs/connect.md", "nginx");
  const servers = Object.entries(upstreams).map(
    ([port, url]) => `server { listen 127.0.0.1:${port} ssl; ${location.replace("http://127.0.0.1:4000", url)} }`,
  );
  const scratch = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((kind) => `${kind}_temp_path ${folder};`);
  writeFileSync(
    settings,
    `daemon off; master_process off; pid ${folder}/pid; error_log stderr; events { worker_connections 4096; }
    http { access_log off; ${scratch.join(" ")}
      ssl_certificate ${certificate}; ssl_certificate_key ${key}; ${servers.join(" ")} }`,
  );
  return { certificate, args: ["-e", "stderr", "-c", settings] };
}
