import { setImmediate as nextTurn } from "node:timers/promises";
import type { Arena } from "../../arena/arena.js";
import { homeData } from "../../results/page-data.js";
import { withQuery } from "../views/paths.js";
import { homePage } from "./home.js";
import { Layout } from "./layout.js";

/**
 * Draws and compresses the home page for nobody, since code is several times slower on its first run. It takes short
 * steps, which leave the clocks their turns.
 */
export async function rehearse({ results }: Arena): Promise<void> {
  const [data] = await Promise.all([homeData(results), results.tournaments.upcoming()]);
  const { body, ...head } = homePage(data, withQuery);
  let html = "";
  for (const part of [<Layout {...head} path="/" user={undefined} linkTo={withQuery} children="" />, body]) {
    await nextTurn();
    html += await part?.toString();
  }
  await nextTurn();
  await new Response(new Response(html).body?.pipeThrough(new CompressionStream("gzip"))).arrayBuffer();
}
