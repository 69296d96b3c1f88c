import { expect } from "vitest";
import { eventually } from "../support/arena.js";

export const ALLOW_LOOPBACK = ["--allow-bots", "127.0.0.1/32"];
export const MARKUP = "</textarea><img src=x onerror=alert(1)>'&amp;";

/** The games of an admin's tournament, newest first. */
export async function played(arena, request) {
  const { id } = await arena.admin.startTournament({ games: 2, openings: "random", ...request });
  await eventually(async () => expect((await arena.admin.tournament(id)).status).toBe("finished"));
  return (await arena.admin.games({ tournament: id })).games;
}

/** Asks as a browser on the arena's own pages would. With `form` or `json` it posts, and follows a refusal back to its form, and a paste to its game. */
export async function visit(arena, path, { token = undefined, form = undefined, json = undefined, headers = {} } = {}) {
  const response = await fetch(arena.url + path, {
    method: form || json ? "POST" : "GET",
    body: json ? JSON.stringify(json) : form && new URLSearchParams(form),
    headers: {
      origin: arena.url,
      ...(!json && { accept: "text/html" }),
      ...(token && { cookie: `c4arena=${token}` }),
      ...headers,
    },
    redirect: "manual",
  });
  const location = response.headers.get("location");
  if (/[?&]refused=|^\/analysis/.test(location)) return visit(arena, location, { token, headers });
  return { status: response.status, headers: Object.fromEntries(response.headers), text: await response.text() };
}
