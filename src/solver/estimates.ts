import type { GameRecord } from "../../protocol/record.js";
import { parseRules } from "../game/rules.js";
import { type Colour, opponentOf, winnerOf } from "../game/types.js";
import { variantOf } from "../game/variant.js";

/** An estimate of at least this size claims that the game is not a draw. */
export const SURE = 0.5;
const LONGEST_STAGE = 20;
const STAGES = ["Opening", "Middle game", "Endgame"];

/** A move after which the bot's estimate was on the wrong side of the theoretical result. */
export interface Misjudgement {
  game: GameRecord;
  /** Its place in the game's moves. */
  index: number;
  believed: number;
  truth: 1 | 0 | -1;
  /** How many stones later the game ended on the board with the result `truth`, if it did. */
  provedIn: number | undefined;
}

/** How often estimates had the right sign, in won or lost positions from stone `from` on. */
export interface Stage {
  name: string;
  from: number;
  judged: number;
  right: number;
}

export interface Judgement {
  stages: Stage[];
  /** The worst of each game, and of those the worst first. */
  worst: Misjudgement[];
}

export const isSurelyWrong = (believed: number, truth: number): boolean =>
  Math.abs(believed) >= SURE && Math.sign(believed) !== truth;

function misjudgementAt(game: GameRecord, index: number): Misjudgement | undefined {
  const { player, info, value } = game.moves[index];
  const believed = info?.value;
  if (believed === undefined) return undefined;
  const winner = game.termination === "line" ? winnerOf(game.result) : undefined;
  const stonesLeft = game.moves.length - 1 - index;
  // Before the solver has seen a game, a loss to the very next stone is known all the same.
  const isLostAtOnce = stonesLeft === 1 && winner === opponentOf(player) && winner === game.moves[index + 1].player;
  const truth = value ?? (isLostAtOnce ? -1 : undefined);
  if (truth === undefined) return undefined;
  const isWrong = believed * truth < 0 || isSurelyWrong(believed, truth) || (believed === 0 && isLostAtOnce);
  const isProved = truth !== 0 && winner === (truth > 0 ? player : opponentOf(player));
  return isWrong ? { game, index, believed, truth, provedIn: isProved ? stonesLeft : undefined } : undefined;
}

/** The size of the error, counted up to double the sooner the game showed it: those point to flaws, not to lack of depth. */
const weightOf = ({ believed, truth, provedIn = Infinity }: Misjudgement): number =>
  Math.abs(believed - truth) * (1 + 1 / Math.max(1, provedIn));

const worseFirst = (one: Misjudgement, other: Misjudgement): number =>
  weightOf(other) - weightOf(one) || other.index - one.index;

export const worstMisjudgement = (game: GameRecord, colour: Colour): Misjudgement | undefined =>
  game.moves
    .flatMap(({ player }, index) => (player === colour && misjudgementAt(game, index)) || [])
    .sort(worseFirst)[0];

/** Holds a bot's `value` against the solver's, in games under one set of rules. Undefined if it sent no `value`. */
export function judgementOf(games: GameRecord[], colourIn: (game: GameRecord) => Colour): Judgement | undefined {
  const estimates = games.flatMap((game) => {
    const colour = colourIn(game);
    return game.moves.flatMap(({ player, info, value }, index) =>
      player === colour && info?.value !== undefined ? { index, believed: info.value, truth: value } : [],
    );
  });
  if (estimates.length === 0) return undefined;
  const length = Math.min(LONGEST_STAGE, Math.ceil(variantOf(parseRules(games[0].rules)).maxStones / STAGES.length));
  const stages = STAGES.map((name, at) => ({ name, from: 1 + at * length, judged: 0, right: 0 }));
  for (const { index, believed, truth } of estimates) {
    if (!truth) continue;
    const stage = stages[Math.min(STAGES.length - 1, Math.floor(index / length))];
    stage.judged++;
    if (Math.sign(believed) === truth) stage.right++;
  }
  return { stages, worst: games.flatMap((game) => worstMisjudgement(game, colourIn(game)) ?? []).sort(worseFirst) };
}

export const estimateText = (value: number): string => `${value > 0 ? "+" : ""}${value.toFixed(2)}`;

/** Such as "Believed +0.80, but was lost." */
export const misjudgementText = ({ believed, truth }: Pick<Misjudgement, "believed" | "truth">): string =>
  `Believed ${estimateText(believed)}, but ${["was lost", "it was a draw", "was winning"][truth + 1]}.`;
