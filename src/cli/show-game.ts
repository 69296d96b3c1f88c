import type { GameRecord } from "../../protocol/record.js";
import { playGame } from "../app/play-game.js";
import type { Position } from "../game/position.js";
import { winnerOf } from "../game/types.js";
import { formatGames } from "../notation/write.js";
import { drawBoard } from "./draw-board.js";
import { openHuman } from "./human.js";
import { canRedraw, liveDisplay } from "./live-display.js";
import { evidenceLines } from "./show-results.js";
import { printable, printJson, tell } from "./terminal.js";

export interface PlayFlags {
  rules: string;
  moveTime: number;
  bank: number;
  wakeTime?: number;
  analysisTime: number;
  json?: boolean;
}

function verdictOf({ red, yellow, result, termination }: GameRecord): string {
  const winner = winnerOf(result);
  return `${winner ? `${printable(winner === 1 ? red : yellow)} wins` : "Drawn"} (${termination}).`;
}

export async function showGame(sides: [string, string], flags: PlayFlags): Promise<void> {
  const names = sides.map((side) => /^(?:([^=:/]*)=)?human$/i.exec(side));
  const untimed = [1, 2].filter((colour) => names[colour - 1]);
  const human = untimed.length > 0 ? openHuman() : undefined;
  const [red, yellow] = sides.map((side, at) =>
    names[at] ? { name: names[at][1] ?? (at === 1 && names[0] ? "human-2" : "human"), play: human?.play } : side,
  );
  const display = await liveDisplay();
  const { stderr } = process;
  let board = "";
  const onPosition = (position: Position, players: readonly string[]): void => {
    const drawing = drawBoard(position, { colour: stderr.isTTY && stderr.hasColors(), columns: stderr.columns });
    board = `Red: ${printable(players[0])}   Yellow: ${printable(players[1])}\n${drawing}\n`;
    if (!human && canRedraw()) display.show("", () => board);
    else if (!position.outcome && untimed.includes(position.player)) tell(`\n${board}`);
  };

  const clock = { moveMs: flags.moveTime, bankMs: flags.bank, wakeMs: flags.wakeTime };
  const { record, evidence } = await playGame({
    red,
    yellow,
    untimed,
    onPosition,
    rules: flags.rules,
    ...clock,
  }).finally(() => {
    human?.close();
    display.clear();
  });
  tell(`${human ? "\n" : ""}${board}\n${verdictOf(record)}${evidence ? `\n${evidenceLines(evidence)}` : ""}\n`);
  if (flags.json) printJson(record);
  else process.stdout.write(formatGames([record], "centre"));
}
