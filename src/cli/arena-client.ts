import type { Agent } from "node:http";
import { isIPv4 } from "node:net";
import type { Dispatcher, RequestInit as ProxiedInit } from "undici";
import { ApiError, ArenaClient, type ClientOptions } from "../client/index.js";

const VARIABLES: Record<string, string[]> = {
  "http:": ["http_proxy", "HTTP_PROXY"],
  "https:": ["https_proxy", "HTTPS_PROXY", "http_proxy", "HTTP_PROXY"],
};

const isLoopback = ({ hostname }: URL): boolean =>
  /^(\[::1\]|(.+\.)?localhost)$/.test(hostname) || (isIPv4(hostname) && hostname.startsWith("127."));

/** `fetch` wraps the error that says what went wrong, sometimes twice. */
const rootOf = (error: Error): NodeJS.ErrnoException => (error.cause instanceof Error ? rootOf(error.cause) : error);

/** The variable that names the proxy for this address, if one does and the address is not on this machine. */
const variableFor = (url: URL): string | undefined =>
  isLoopback(url) ? undefined : VARIABLES[url.protocol].find((name) => process.env[name]);

function proxyIn(variable: string): string {
  const value = process.env[variable] ?? "";
  return value.includes("://") ? value : `http://${value}`;
}

/** The agent that takes a WebSocket through the same proxy as the client's requests, if they use one. */
export async function tunnelTo(url: URL): Promise<Agent | undefined> {
  const variable = variableFor(url);
  if (!variable) return undefined;
  const [{ HttpsProxyAgent }, { getProxyForUrl }] = await Promise.all([
    import("https-proxy-agent"),
    import("proxy-from-env"),
  ]);
  // This is asked only whether NO_PROXY names the host, so it is given the scheme that the variable is for.
  const scheme = variable.toLowerCase().replace("_proxy", "");
  return getProxyForUrl(`${scheme}://${url.host}`) ? new HttpsProxyAgent(proxyIn(variable)) : undefined;
}

/** The agent itself reads NO_PROXY. */
async function agentFor(variable: string): Promise<Dispatcher> {
  const { EnvHttpProxyAgent } = await import("undici");
  const proxy = proxyIn(variable);
  try {
    // Most proxies allow a tunnel only to port 443, so plain HTTP is sent without one.
    return new EnvHttpProxyAgent({ httpProxy: proxy, httpsProxy: proxy, proxyTunnel: false });
  } catch {
    throw new ApiError(`${variable} is not a proxy's address. Write one such as http://proxy.example:3128.`);
  }
}

/** A client that goes through the proxy that the environment names, unless the arena is on this machine. */
export function arenaClient(options: ClientOptions): ArenaClient {
  let agent: Promise<Dispatcher> | undefined;

  async function send(url: URL, init: RequestInit): Promise<Response> {
    const variable = variableFor(url);
    if (!variable) return fetch(url, init);
    agent ??= agentFor(variable);
    const dispatcher = await agent;
    const unreachable = (reason: string): ApiError =>
      new ApiError(
        `Cannot reach ${url.origin} (${reason}). Check the arena, and the proxy in ${variable}, which is used unless NO_PROXY names the host.`,
      );
    const undici = await import("undici");
    const response = await undici.fetch(url, { ...(init as ProxiedInit), dispatcher }).catch((error: Error) => {
      const { code, message } = rootOf(error);
      throw unreachable(typeof code === "string" && !code.startsWith("UND_") ? code : message);
    });
    return response as unknown as Response;
  }
  return new ArenaClient({ ...options, fetch: send });
}
