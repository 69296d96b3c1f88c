import { setTimeout as sleep } from "node:timers/promises";
import { expect } from "vitest";
import { eventually, startArena } from "../support/arena.js";
import { anyLegal, startBot } from "../support/bots.js";

export const ARGS = ["--allow-bots", "127.0.0.1/32", "--wake-time", "1s"];

export const inMs = (ms) => new Date(Date.now() + ms).toISOString();
export const inAnHour = () => inMs(3_600_000);

export const refusal = (status, words = "") => ({ status, message: expect.stringContaining(words) });

export const gameRequests = ({ seen }) => seen.requests.filter(({ practice }) => !practice).length;

/** An arena with a submitted bot for each name. They play slowly, so that a test can step in, until `hurry` is called. */
export async function arenaWith(...names) {
  const arena = await startArena({ args: ARGS });
  let pauseMs = 40;
  const play = (request) => sleep(pauseMs, anyLegal(request));
  const bots = {};
  for (const name of names) {
    const bot = await startBot(play);
    const { token } = await arena.anyone.submit({ name, url: bot.url });
    bots[name] = { ...bot, token, owner: arena.as(token) };
  }
  const hurry = () => {
    pauseMs = 0;
  };
  /** Starts a tournament of the admin's, and returns its id once a game has been stored. */
  async function underWay(request) {
    const { id } = await arena.admin.startTournament({ games: 40, ...request });
    await eventually(async () => expect((await arena.admin.tournament(id)).games).toBeGreaterThan(0));
    return id;
  }
  return { ...arena, ...bots, play, hurry, underWay };
}

/** Kills an arena, and serves its data again. */
export async function restarted(arena, args = ARGS) {
  arena.child.kill("SIGKILL");
  await arena.done;
  return startArena({ data: arena.data, args });
}

export const rowOf = ({ standings }, name) => standings.find((row) => row.name === name);
