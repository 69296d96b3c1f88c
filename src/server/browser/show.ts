import { gamePath } from "../views/paths.js";
import { ANALYSIS_WAIT_MS, ask } from "./requests.js";
import { startShow } from "./show-player.js";

void startShow(document.getElementById("show") as HTMLElement, {
  data: () => ask(`${location.pathname}/matches`),
  game: (id) => ask(`/api/v1/games/${id}`),
  analyse: (id) => ask(`${gamePath(id)}/analysis`, {}, ANALYSIS_WAIT_MS),
});
