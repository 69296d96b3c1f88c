import type { Cell } from "../../game/types.js";
import { type PlayActions, type PlayState, PlayView, positionOf } from "../views/play-view.js";
import { adopt, isTyping, revealCurrentMove } from "./island.js";
import { ask } from "./requests.js";

/** The bot's stone waits until the one before it has landed. */
const LEAST_REPLY_MS = 450;

const island = adopt<PlayState>(document.getElementById("play") as HTMLElement, (state) => (
  <PlayView {...state} on={on} />
));
const { bot, rules, you, cells: start } = island.state;
const { needsRow } = positionOf(island.state).variant.entry;

const targets = (): SVGElement[] => [...island.element.querySelectorAll<SVGElement>(".targets [role=button]")];

async function show(cells: number[], falls = false): Promise<void> {
  const focused = targets().indexOf(document.activeElement as SVGElement);
  // Kept with the tab's history, so that a reload or a look at the analysis does not lose the game.
  history.replaceState({ cells }, "");
  await island.set({ cells, falls, fault: undefined });
  revealCurrentMove(island.element, true);
  if (focused >= 0 && document.activeElement === document.body) (targets()[focused] ?? targets().at(-1))?.focus();

  const position = positionOf(island.state);
  if (position.outcome || position.player === you || island.state.cells !== cells) return;
  try {
    const [move] = await Promise.all([
      ask<Cell>("/play/move", { bot, rules, moves: cells.map((index) => position.shape.cellAt(index)) }),
      new Promise((resolve) => setTimeout(resolve, LEAST_REPLY_MS)),
    ]);
    if (island.state.cells === cells) await show([...cells, position.find(move)], true);
  } catch (error) {
    if (island.state.cells === cells) await island.set({ fault: (error as Error).message });
  }
}

const on: PlayActions = {
  play(index) {
    const position = positionOf(island.state);
    if (position.player === you && position.isLegal(index)) void show([...position.moves, index], true);
  },
  takeBack() {
    const { moves, cells } = positionOf(island.state);
    const yours = moves.findLastIndex((index) => cells[index] === you);
    if (yours >= start.length) void show(moves.slice(0, yours));
  },
  restart: () => show([...start]),
  retry: () => show([...island.state.cells]),
};

/** The nearest move above or below this one, where a column has several. */
function nextInColumn(from: SVGElement, direction: 1 | -1): SVGElement | undefined {
  const here = from.getBoundingClientRect();
  const ahead = targets().flatMap((target) => {
    const { x, y } = target.getBoundingClientRect();
    const [along, across] = [(y - here.y) * direction, Math.abs(x - here.x)];
    return along > here.height / 2 ? { target, distance: along + 4 * across } : [];
  });
  return ahead.sort((one, other) => one.distance - other.distance)[0]?.target;
}

document.addEventListener("keydown", (event) => {
  if (isTyping(event)) return;
  const all = targets();
  const at = all.indexOf(event.target as SVGElement);
  if (event.key === "ArrowLeft" || event.key === "ArrowRight") {
    all.at(at < 0 ? all.length >> 1 : (at + (event.key === "ArrowLeft" ? -1 : 1)) % all.length)?.focus();
  } else if (at >= 0 && needsRow && (event.key === "ArrowUp" || event.key === "ArrowDown")) {
    nextInColumn(all[at], event.key === "ArrowDown" ? 1 : -1)?.focus();
  } else if (at >= 0 && ["Enter", " ", "ArrowDown"].includes(event.key)) {
    all[at].dispatchEvent(new MouseEvent("click"));
  } else return;
  event.preventDefault();
});

void show((history.state as Pick<PlayState, "cells"> | null)?.cells ?? start);
