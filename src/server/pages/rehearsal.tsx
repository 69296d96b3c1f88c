import { setTimeout as sleep } from "node:timers/promises";
import type { Arena } from "../../arena/arena.js";
import { homeData } from "../../results/page-data.js";
import { withQuery } from "../views/paths.js";
import { homePage } from "./home.js";
import { Layout } from "./layout.js";

/** Long enough for the requests that waited for the same leaderboard to be answered first. */
const PAUSE_MS = 20;

/**
 * Draws and compresses the home page for nobody, since code is several times slower on its first run. It takes short
 * steps, which leave the clocks their turns.
 */
export async function rehearse({ results, engine, settings }: Arena): Promise<void> {
  const pause = () => sleep(PAUSE_MS, undefined, { signal: engine.signal });
  await results.leaderboards.standings(settings.defaultRules);
  await pause();
  const [data] = await Promise.all([homeData(results), results.tournaments.upcoming()]);
  await pause();
  const { body, ...head } = homePage(data, withQuery);
  let html = "";
  for (const part of [<Layout {...head} path="/" user={undefined} linkTo={withQuery} children="" />, body]) {
    await pause();
    html += await part?.toString();
  }
  await pause();
  await new Response(new Response(html).body?.pipeThrough(new CompressionStream("gzip"))).arrayBuffer();
}
