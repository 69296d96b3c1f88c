import { DEFAULT_ANALYSIS_MS } from "../../protocol/limits.js";
import { nameKey } from "../../protocol/names.js";
import type { GameRecord } from "../../protocol/record.js";
import { Position } from "../game/position.js";
import { isBlunder } from "../notation/turns.js";
import { analyseGame } from "../solver/analyse.js";
import { InputError } from "../support/errors.js";
import type { Examiner } from "./examiner.js";
import type { Puzzle } from "./positions/puzzles.js";
import type { BlunderResults } from "./report.js";
import { solves } from "./skill.js";
import { type Misjudged, misjudgedIn } from "./thoughts.js";
import { exampleOf } from "./trial.js";

interface Blunder extends Puzzle {
  game: string;
  player: string;
  /** The bad cells that games have played here. */
  played: number[];
}

export interface Collected extends Pick<BlunderResults, "games" | "partlyAnalysed"> {
  blunders: Blunder[];
  misjudged: Misjudged[];
}

const MAX_NAMES_LISTED = 20;
/** One game may take this share of the time that is left, so that a hard one leaves some for the others. */
const GAME_SHARE = 1 / 3;

/** If a game has blunder marks but no analysis, a person chose those positions, so they are used as they are. */
const needsAnalysis = ({ analysis, moves }: GameRecord): boolean =>
  analysis === "partial" || (analysis === undefined && !moves.some(isBlunder));

const keyOf = ({ rules, cells }: Position): string => `${rules.name} ${cells.join("")}`;

function requirePlayer(games: readonly GameRecord[], player: string): void {
  const names = [...new Set(games.flatMap(({ red, yellow }) => [red, yellow]))];
  if (names.some((name) => nameKey(name) === nameKey(player))) return;
  const listed = names.slice(0, MAX_NAMES_LISTED).join(", ") + (names.length > MAX_NAMES_LISTED ? ", …" : "");
  throw new InputError(`No game has a player called ${player}. Choose one of: ${listed}.`);
}

/** The distinct positions in which the games have a blunder or a misjudgement, analysing those games that need it. */
export function collectBlunders(
  games: readonly GameRecord[],
  choice: { player?: string; analysisMs?: number },
): Collected {
  const { player, analysisMs = DEFAULT_ANALYSIS_MS } = choice;
  if (player !== undefined) requirePlayer(games, player);
  const isChosen = (name: string): boolean => player === undefined || nameKey(name) === nameKey(player);
  const endsAt = performance.now() + analysisMs;
  const blunders = new Map<string, Blunder>();
  const misjudged = new Map<string, Misjudged>();
  const counts = { games: 0, partlyAnalysed: 0 };

  for (const [at, given] of games.entries()) {
    if (!isChosen(given.red) && !isChosen(given.yellow)) continue;
    const timeMs = (endsAt - performance.now()) * Math.max(GAME_SHARE, 1 / (games.length - at));
    const game = needsAnalysis(given) && timeMs > 0 ? analyseGame(given, { timeMs }) : given;
    counts.games++;
    if (needsAnalysis(game)) counts.partlyAnalysed++;
    for (const colour of [1, 2] as const) {
      const found = misjudgedIn(game, colour, game.id ?? String(at + 1));
      if (found && isChosen(found.player)) misjudged.set(keyOf(found.position), found);
    }
    const position = new Position(game.rules);
    for (const [stone, move] of game.moves.entries()) {
      const cell = position.find(move);
      const name = position.player === 1 ? game.red : game.yellow;
      const marked = [given.moves[stone], move].filter(isBlunder);
      if (marked.length > 0 && isChosen(name)) {
        const key = keyOf(position);
        const best = marked.find((one) => one.best)?.best?.map((aim) => position.find(aim));
        const source = { game: game.id ?? String(at + 1), player: name, position: position.clone() };
        const blunder = blunders.get(key) ?? { ...source, right: position.legalCells(), played: [] };
        // Where the better moves are not known, any other move passes.
        blunder.right = blunder.right.filter((other) => other !== cell && (best?.includes(other) ?? true));
        blunder.played.push(cell);
        blunders.set(key, blunder);
      }
      position.play(cell);
    }
  }
  return {
    ...counts,
    blunders: [...blunders.values()].filter(({ right }) => right.length > 0),
    misjudged: [...misjudged.values()],
  };
}

/** Asks for a move in each position. The bot fails if it repeats the blunder or makes another one. */
export async function examineBlunders(
  examiner: Examiner,
  { blunders, games, partlyAnalysed }: Collected,
): Promise<BlunderResults> {
  const results: BlunderResults = { games, partlyAnalysed, found: blunders.length, avoided: 0, failed: [] };
  for (const blunder of blunders) {
    if (examiner.halted) break;
    const { game, player, position, played, right } = blunder;
    const trial = await examiner.ask({ topic: "puzzle", position });
    const same = played.some((cell) => cell === trial.answer.choice);
    if (solves(trial, blunder)) results.avoided++;
    else if (!trial.evidence) results.failed.push({ game, player, same, example: exampleOf(trial, right) });
  }
  return results;
}
