import type { Child } from "hono/jsx";
import { splitVersion } from "../../../../protocol/names.js";
import { counted } from "../../../support/numbers.js";
import { GameTable } from "../../pages/game-table.js";
import { Heading, Older } from "../../pages/parts.js";
import { Downloads } from "../../views/game-facts.js";
import type { LinkTo } from "../../views/paths.js";
import type { ExportedGames } from "./data.js";

const LISTED = 30;

/** The games that the address asks for, newest first. Its `cursor` counts the games that are older still. */
export async function gameList(games: ExportedGames, query: URLSearchParams, linkTo: LinkTo): Promise<Child> {
  const [bot, opponent, cursor] = ["bot", "opponent", "cursor"].map((name) => query.get(name));
  const places = games.between(bot, opponent);
  const to = Math.min(places.length, Math.max(0, Number.parseInt(cursor ?? "", 10)) || places.length);
  const from = Math.max(0, to - LISTED);
  const listed = await Promise.all(places.slice(from, to).map((place) => games.at(place)));
  const names = [bot, opponent].flatMap((text) => (text ? splitVersion(text).name : []));
  const filter = { bot: bot ?? undefined, opponent: opponent ?? undefined };
  return (
    <div class="stack">
      <Heading title={names.join(" v ") || "Games"} about={`${counted(places.length, "game")}, the newest first.`}>
        {listed.length > 0 && <Downloads linkTo={linkTo} label="Download these games" query={filter} />}
      </Heading>
      <div class="card flush">
        <GameTable linkTo={linkTo} games={listed.reverse()} none="There is no such game." />
        <Older linkTo={linkTo} path="/games" query={{ ...filter, cursor }} next={from > 0 ? String(from) : null} />
      </div>
    </div>
  );
}
