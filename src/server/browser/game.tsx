import type { GameRecord } from "../../../protocol/record.js";
import { NOTATIONS } from "../../notation/stones.js";
import { type GameActions, type GameState, GameView } from "../views/game-view.js";
import { gamePath } from "../views/paths.js";
import { stonesOf, withVerdicts } from "../views/verdicts.js";
import { adopt, isTyping, revealCurrentMove } from "./island.js";
import { links } from "./links.js";
import { ANALYSIS_WAIT_MS, ask } from "./requests.js";

const AUTOPLAY_MS = 700;
/** Safari refuses to change the address more than a few times a second. */
const ADDRESS_DELAY_MS = 350;

const island = adopt<GameState>(document.getElementById("game") as HTMLElement, (state) => (
  <GameView {...state} link={positionLink(state)} on={on} linkTo={links.to} />
));
const last = island.state.record.moves.length;
let autoplay: number | undefined;
let addressing: number | undefined;

function positionLink({ record, stored, address, stones, notation }: GameState): string {
  const url = new URL(
    stored ? links.to(gamePath(record.id)) : links.to("/analysis", { ...address, notation: undefined }),
    location.href,
  );
  url.searchParams.set("move", String(stones));
  if (notation !== "centre") url.searchParams.set("notation", notation);
  return url.href;
}

async function show(changes: Partial<GameState>): Promise<void> {
  const inList = document.activeElement?.matches(".move");
  await island.set(changes);
  revealCurrentMove(island.element, island.state.stones === last);
  if (inList) island.element.querySelector<HTMLElement>(".move[tabindex='0']")?.focus({ preventScroll: true });
  clearTimeout(addressing);
  if (!island.state.playing) {
    addressing = setTimeout(
      () => history.replaceState(history.state, "", positionLink(island.state)),
      ADDRESS_DELAY_MS,
    );
  }
}

function go(to: number, playing = false): void {
  const stones = Math.max(0, Math.min(last, to));
  clearTimeout(autoplay);
  if (playing && stones < last) autoplay = setTimeout(() => go(stones + 1, true), AUTOPLAY_MS);
  void show({ stones, falls: stones === island.state.stones + 1, playing: playing && stones < last });
}

const on: GameActions = {
  go,
  togglePlay() {
    const { playing, stones } = island.state;
    go(playing ? stones : stones === last ? 0 : stones + 1, !playing);
  },
  setNotation(notation) {
    void show({ notation });
    localStorage.setItem("notation", notation);
  },
  async analyse() {
    const { record, stored } = island.state;
    void island.set({ analysing: true, fault: undefined });
    try {
      const analysed = stored
        ? await ask<GameRecord>(`${gamePath(record.id)}/analysis`, {}, ANALYSIS_WAIT_MS)
        : await ask<GameRecord>("/analysis/verdicts", stonesOf(record), ANALYSIS_WAIT_MS);
      await island.set({ record: withVerdicts(record, analysed), analysing: false });
      revealCurrentMove(island.element, island.state.stones === last);
    } catch (error) {
      await island.set({ analysing: false, fault: (error as Error).message });
    }
  },
};

const KEYS: Record<string, (stones: number) => void> = {
  ArrowLeft: (stones) => go(stones - 1),
  ArrowRight: (stones) => go(stones + 1),
  Home: () => go(0),
  End: () => go(last),
  " ": () => on.togglePlay(),
};

document.addEventListener("keydown", (event) => {
  const presses = event.key === " " && (event.target as Element).matches("button:not(.move), summary, select");
  if (!Object.hasOwn(KEYS, event.key) || isTyping(event) || presses) return;
  event.preventDefault();
  KEYS[event.key](island.state.stones);
});

void island.set({}).then(() => {
  const asked = new URLSearchParams(location.search).has("notation");
  const kept = asked ? undefined : NOTATIONS.find((name) => name === localStorage.getItem("notation"));
  if (kept) void island.set({ notation: kept });
  revealCurrentMove(island.element, island.state.stones === last);
});
if (!island.state.stored) on.analyse();
