// The script of an exported site. It does from the site's data files what an arena's server would do.
import { render } from "hono/jsx/dom";
import type { ShowData } from "../../../protocol/show.js";
import { Empty } from "../pages/parts.js";
import { exportedLinks, type GameIndex, TRANSCRIPTS_FILE } from "../views/exported.js";
import { replayState, titleOf } from "../views/replay-state.js";
import { ExportedGames, load } from "./exported/data.js";
import { download } from "./exported/downloads.js";
import { gameList } from "./exported/game-list.js";
import { links } from "./links.js";
import { startShow } from "./show-player.js";

const query = new URLSearchParams(location.search);
const element = document.querySelector<HTMLElement>("#game, #games, #show");

async function openGames(): Promise<ExportedGames> {
  const index = await load<GameIndex>("index");
  links.to = exportedLinks(index.entrants);
  return new ExportedGames(index);
}

async function start(element: HTMLElement): Promise<void> {
  const games = await openGames();
  if (element.id === "show")
    return startShow(element, { data: () => load<ShowData>("show"), game: (id) => games.get(id) });
  if (element.id === "games") return render(await gameList(games, query, links.to), element);
  const record = await games.get(query.get("id") ?? "");
  document.title = `${titleOf(record)} · c4arena`;
  (document.querySelector("h1") as HTMLElement).textContent = titleOf(record);
  const move = query.get("move");
  element.dataset.state = JSON.stringify(
    replayState(record, true, move ? Number(move) : undefined, query.get("notation")),
  );
  await import("./game.js");
}

document.addEventListener("click", (event) => {
  const link = (event.target as Element).closest<HTMLAnchorElement>(`a[href^="${TRANSCRIPTS_FILE}?"]`);
  if (!link) return;
  event.preventDefault();
  openGames()
    .then((games) => download(games, new URLSearchParams(link.search)))
    .catch((error: Error) => alert(error.message));
});

if (element) start(element).catch((error: Error) => render(<Empty>{error.message}</Empty>, element));
