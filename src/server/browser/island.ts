import type { Child } from "hono/jsx";
import { createRoot } from "hono/jsx/dom/client";

/** A part of the page that the server drew from some state, and that a script now keeps up. */
export interface Island<State> {
  element: HTMLElement;
  state: State;
  /** Changes the state, and settles once the page shows it. */
  set(changes: Partial<State>): Promise<void>;
}

export function adopt<State extends object>(element: HTMLElement, draw: (state: State) => Child): Island<State> {
  const root = createRoot(element);
  const island: Island<State> = {
    element,
    state: JSON.parse(element.dataset.state as string),
    set(changes) {
      island.state = { ...island.state, ...changes };
      root.render(draw(island.state));
      return new Promise((resolve) => setTimeout(resolve));
    },
  };
  return island;
}

/** Scrolls a list of moves and a wide board, but never the page, to the current move. */
export function revealCurrentMove(within: HTMLElement, atEnd: boolean): void {
  const stone = within.querySelector(".board .latest, .board .deciding");
  const slice = stone?.closest(".slice");
  if (stone && slice) {
    const [seen, frame] = [stone.getBoundingClientRect(), slice.getBoundingClientRect()];
    if (seen.left < frame.left || seen.right > frame.right)
      slice.scrollLeft += seen.left - frame.left - frame.width / 2;
  }
  const list = within.querySelector(".moves");
  const move = list?.querySelector<HTMLElement>("[aria-current]");
  if (list) list.scrollTop = atEnd ? list.scrollHeight : move ? move.offsetTop - list.clientHeight / 2 : 0;
}

/** Whether a key is meant for a form control or for the browser, and not for the board. */
export const isTyping = ({ target, altKey, ctrlKey, metaKey }: KeyboardEvent): boolean =>
  altKey ||
  ctrlKey ||
  metaKey ||
  (target as Element).matches("input:not([type=range], [readonly]), form select, textarea");
