import type { Problem } from "../../protocol/api.js";

export interface ClientOptions {
  /** The arena's address, such as `http://127.0.0.1:4000`. */
  server: string;
  /** An owner's or the admin's token. */
  token?: string | undefined;
  /** Sends the requests in place of the global `fetch`, for example through a proxy. */
  fetch?: ((url: URL, init: RequestInit) => Promise<Response>) | undefined;
}

/** The arena refused a request, or could not be reached: then `status` is 0. */
export class ApiError extends Error {
  override name = "ApiError";
  readonly status: number;

  constructor(
    message: string,
    status = 0,
    readonly problem?: Problem,
  ) {
    super(message);
    this.status = status;
  }
}

export interface Call {
  method?: "POST" | "PUT" | "PATCH" | "DELETE";
  query?: Record<string, string | number | null | undefined>;
  body?: object;
  signal?: AbortSignal | undefined;
}

function notAnArena(url: URL, status: number): ApiError {
  const fix = status === 401 ? "Check the user:password@ in the address." : "Check the address.";
  return new ApiError(`${url.origin} answered with status ${status}, and not as an arena does. ${fix}`, status);
}

/** The token, or else the URL's `user:password@`, which is for a web server in front of the arena. */
function authorizationOf({ username, password }: URL, token: string | undefined): string | undefined {
  if (!username && !password) return token && `Bearer ${token.trim()}`;
  if (token) {
    throw new ApiError(
      "A token and a user:password@ in the arena's address cannot be used together, since both need the Authorization header. Use an address that needs no password.",
    );
  }
  // A URL has each byte beyond ASCII as an escape, and btoa takes each byte as one character.
  const byteOf = (_: string, hex: string): string => String.fromCharCode(Number.parseInt(hex, 16));
  return `Basic ${btoa(`${username}:${password}`.replace(/%([\da-f]{2})/gi, byteOf))}`;
}

/** Sends one request, and throws an `ApiError` unless the arena accepts it. */
export async function send(options: ClientOptions, path: string, call: Call = {}): Promise<Response> {
  const { server, token, fetch = globalThis.fetch } = options;
  const address = `${server.trim().replace(/\/+$/, "")}/api/v1${path}`;
  if (!/^https?:\/\//i.test(address) || !URL.canParse(address))
    throw new ApiError("An arena's address starts with http:// or https://.");
  const url = new URL(address);
  for (const [name, value] of Object.entries(call.query ?? {})) {
    if (value !== undefined && value !== null) url.searchParams.set(name, String(value));
  }
  const authorization = authorizationOf(url, token);
  url.username = "";
  url.password = "";
  const headers = {
    ...(authorization && { authorization }),
    ...(call.body && { "content-type": "application/json" }),
  };
  const init = {
    method: call.method ?? "GET",
    headers,
    body: call.body && JSON.stringify(call.body),
    signal: call.signal,
  };
  // A redirect would turn a POST into a GET, whose answer would pass for success.
  const response = await fetch(url, { ...init, redirect: "manual" }).catch(
    (error: Error & { cause?: { code?: string } }) => {
      call.signal?.throwIfAborted();
      if (error instanceof ApiError) throw error;
      throw new ApiError(
        `Cannot reach ${url.origin} (${error.cause?.code ?? error.name}). Is the arena running there?`,
      );
    },
  );
  const type = response.headers.get("content-type") ?? "";
  if (response.ok && !type.startsWith("text/html")) return response;
  if (!type.startsWith("application/problem+json")) throw notAnArena(url, response.status);
  const problem = (await response.json()) as Problem;
  throw new ApiError(problem.detail, response.status, problem);
}

/** A response's text, piece by piece. */
export async function* textOf(response: Response, signal?: AbortSignal): AsyncGenerator<string> {
  try {
    yield* response.body?.pipeThrough(new TextDecoderStream()) ?? [];
  } catch {
    signal?.throwIfAborted();
    throw new ApiError("The connection to the arena broke before the answer was whole. Try again.");
  }
}
