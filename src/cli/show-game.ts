import type { GameRecord } from "../../protocol/record.js";
import type { Position } from "../game/position.js";
import { winnerOf } from "../game/types.js";
import { formatGames } from "../notation/write.js";
import { commandLineBot } from "../players/command-line-bot.js";
import { playGame } from "../players/play-game.js";
import { drawBoard } from "./draw-board.js";
import { openHuman } from "./human.js";
import { bar, canRedraw, type LiveDisplay, liveDisplay } from "./live-display.js";
import { type ProgramFlags, programOptionsOf } from "./program-options.js";
import { evidenceLines } from "./show-results.js";
import { printable, printJson, tell } from "./terminal.js";

export interface PlayFlags extends ProgramFlags {
  rules: string;
  moveTime: number;
  bank: number;
  wakeTime?: number;
  retries?: number;
  analysisTime: number;
  json?: boolean;
}

const REDRAW_MS = 200;

function verdictOf({ red, yellow, result, termination }: GameRecord): string {
  const winner = winnerOf(result);
  return `${winner ? `${printable(winner === 1 ? red : yellow)} wins` : "Drawn"} (${termination}).`;
}

/** The bar shows the time used, since nobody knows how much a search has left to do. */
async function analyse(record: GameRecord, limitMs: number, display: LiveDisplay): Promise<GameRecord> {
  const { analyseGame } = await import("../solver/analyse.js");
  const startedAt = performance.now();
  let drawnMs = 0;
  let elapsedMs = 0;
  const shouldStop = (): boolean => {
    elapsedMs = performance.now() - startedAt;
    if (elapsedMs > drawnMs + REDRAW_MS) {
      drawnMs = elapsedMs;
      display.show("Analysing", () => `${bar(Math.min(elapsedMs, limitMs), limitMs)} Analysing`);
    }
    return elapsedMs > limitMs;
  };
  const analysed = analyseGame(record, { shouldStop });
  display.clear();
  if (elapsedMs > limitMs)
    tell("Time ran out for the analysis. To finish it, give the transcript to: c4arena analyse\n");
  return analysed;
}

export async function showGame(sides: [string, string], flags: PlayFlags): Promise<void> {
  const names = sides.map((side) => /^(?:([^=:/]*)=)?human$/i.exec(side));
  const untimed = [1, 2].filter((colour) => names[colour - 1]);
  const human = untimed.length > 0 ? openHuman() : undefined;
  const [red, yellow] = sides.map((side, at) =>
    names[at]
      ? { name: names[at][1] ?? (at === 1 && names[0] ? "human-2" : "human"), play: human?.play }
      : commandLineBot(side),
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
    retries: flags.retries,
    ...clock,
    ...programOptionsOf(flags),
  }).finally(() => {
    human?.close();
    display.clear();
  });
  tell(`${human ? "\n" : ""}${board}\n${verdictOf(record)}${evidence ? `\n${evidenceLines(evidence)}` : ""}\n`);
  const analysed = flags.analysisTime > 0 ? await analyse(record, flags.analysisTime, display) : record;
  if (flags.json) printJson(analysed);
  else process.stdout.write(formatGames([analysed], "centre"));
}
