import type { GamePage } from "../../../protocol/api.js";
import { type LiveState, LiveView, type WatchedGame, watched } from "../views/live-view.js";
import { withQuery } from "../views/paths.js";
import { adopt } from "./island.js";
import { LiveGames } from "./live-games.js";
import { refresh } from "./refresh.js";
import { ask, follow } from "./requests.js";

const PACE_MS = { live: 120, replay: 650, result: 3500, idle: 1000 };
/** While no game is in play, this many of the latest games are replayed in turn. */
const REPLAYS = 8;
/** Some changes make no event, such as a bot that has been submitted and has not played yet. */
const REFRESH_MS = 15_000;

const island = adopt<LiveState>(document.getElementById("live") as HTMLElement, (state) => (
  <LiveView {...state} linkTo={withQuery} onPause={() => island.set({ paused: !state.paused })} />
));
const { rules, tournament, silenceMs } = island.state;
const liveGames = new LiveGames(silenceMs);
let shown: (string | undefined)[] = [];
/** Whether a game may have been stored since the arena last had none. */
let mayHaveGames = island.state.game !== undefined;

async function nextReplay(): Promise<WatchedGame | undefined> {
  mayHaveGames = false;
  const path = withQuery("/api/v1/games", tournament ? { tournament, limit: REPLAYS } : { rules, limit: REPLAYS });
  const { games } = await ask<GamePage>(path).catch(() => ({ games: [] }));
  if (games.length === 0) return undefined;
  mayHaveGames = true;
  shown = shown.filter((id) => games.some((game) => game.id === id));
  if (shown.length === games.length) shown = [];
  return games.map(watched).find((game) => !shown.includes(game.id));
}

async function present(game: WatchedGame, stones: number): Promise<void> {
  shown.push(game.id);
  await island.set({ game, stones, falls: false });
}

/** Whether the final position of the current game has been shown for long enough. */
let lingered = false;

/** Shows the next thing, and says how long it should stay. */
async function step(): Promise<number> {
  liveGames.forgetSilent(performance.now());
  const { game, stones, paused } = island.state;
  if (paused || document.hidden) return PACE_MS.live;
  const following = game !== undefined && game.date === undefined && (game.result !== "*" || liveGames.isInPlay(game));
  const live = following && !lingered ? undefined : liveGames.watchable();
  if (!live && game && stones < game.moves.length) {
    await island.set({ stones: stones + 1, falls: true });
    return following ? 2 * PACE_MS.live : PACE_MS.replay;
  }
  if (following && game.result === "*") return PACE_MS.live;
  if (!live && game && game.result !== "*" && !lingered) {
    lingered = true;
    await island.set({});
    return PACE_MS.result;
  }
  const next = live ?? (mayHaveGames ? await nextReplay() : undefined);
  if (!next) {
    // A game that fell silent must not go on being called live.
    if (game?.result === "*") await island.set({ game: undefined, stones: 0, hadGame: true });
    return PACE_MS.idle;
  }
  lingered = false;
  await present(next, live ? next.moves.length : 0);
  return PACE_MS.live;
}

async function run(): Promise<void> {
  setTimeout(run, await step());
}

follow(
  tournament ? { tournament } : { rules },
  (event) => {
    liveGames.note(event, performance.now());
    if (event.type === "result") mayHaveGames = true;
    if (tournament ? event.type !== "move" : event.type === "standings") void refresh();
  },
  () => {
    mayHaveGames = true;
    void island.set({ unreachable: false });
    void refresh();
  },
  () => island.set({ unreachable: true }),
);
setInterval(() => document.hidden || refresh(), REFRESH_MS);
void island.set({ paused: matchMedia("(prefers-reduced-motion: reduce)").matches }).then(run);
