import type { Position } from "../game/position.js";
import { type Random, seededRandom } from "../game/random.js";
import type { Colour } from "../game/types.js";
import { timeOrderedId } from "../referee/ids.js";
import type { Examiner } from "./examiner.js";
import { type Preference, reach, theirLines } from "./positions/playout.js";
import { spar } from "./sparring.js";
import type { Probe, Rewrite } from "./trial.js";

const MAX_ROUNDS = 6;
/** Further rounds catch rare faults. They run for up to this long, which is longer once the bot has failed. */
const ROUNDS_MS = { clean: 1000, failing: 20_000 };
/** A bot that gives no usable reply to this many requests from the start will give none to the rest. */
const HOPELESS_AFTER = 5;

const LATER = { note: 'Bots ignore "unknown" fields, such as this one.', values: [1.5, null, {}] };

const withUnknownFields: Rewrite = (request) => ({
  addedLater: LATER,
  ...request,
  rules: { ...request.rules, addedLater: true },
  time: { ...request.time, addedLaterMs: 0 },
});

/** One round of the situations that a bot must cope with. Later rounds have other positions and columns. */
export function* protocolProbes(rules: string, random: Random, round: number): Generator<Probe> {
  const opening = reach(rules, random, theirLines, () => true);
  const { width, height } = opening.shape;
  const { maxStones } = opening.variant;
  const after = (stones: number, colour?: Colour): Position =>
    reach(rules, random, theirLines, (at) => at.stones >= stones && at.player === (colour ?? at.player));
  const middle = (): number => Math.floor(Math.min(maxStones, 60) * (0.2 + 0.4 * random()));
  const asColour = (position: Position): Probe => ({ topic: position.player === 1 ? "red" : "yellow", position });
  // Fills the wanted columns first. It also blocks the opponent's lines, which keeps the game from ending.
  const filled = (wanted: (column: number) => boolean, goal: (at: Position) => boolean): Position => {
    const prefer: Preference = (cell, position) =>
      (wanted(cell % width) ? 2 : 0) + Math.sign(theirLines(cell, position));
    return reach(rules, random, prefer, goal);
  };

  yield asColour(opening);
  yield asColour(after(opening.stones + 1));
  for (const colour of [1, 2] as const) yield asColour(after(middle(), colour));

  const favourites = [width >> 1, 0, width - 1].map((column) => (column + round) % width);
  for (const full of favourites) {
    const isFull = (at: Position): boolean => at.legalCells().every((cell) => cell % width !== full);
    const position = filled((column) => column === full, isFull);
    if (position.stones >= height) yield { topic: "full-columns", position };
  }
  for (const open of favourites.slice(1)) {
    const isLast = (at: Position): boolean => at.legalCells().every((cell) => cell % width === open);
    yield { topic: "full-columns", position: filled((column) => column !== open, isLast) };
  }
  for (const left of [1, 2]) {
    const position = reach(rules, random, theirLines, (at) => at.stones >= maxStones - left);
    // Some boards are all but impossible to fill without a line.
    yield { topic: position.stones === maxStones - 1 ? "last-cell" : "full-columns", position };
  }
  yield { topic: "draw-offer", position: after(middle(), round % 2 === 0 ? 1 : 2), drawOffered: true };
  yield { topic: "unknown-fields", position: after(2), rewrite: withUnknownFields };
  const twice = { position: after(2), gameId: timeOrderedId() };
  yield { ...asColour(twice.position), ...twice };
  yield { topic: "repeat", ...twice };
}

/** Asks for moves in every situation that the protocol allows for. The examiner keeps the outcomes. */
export async function examineProtocol(examiner: Examiner): Promise<void> {
  const { rules, seed } = examiner.terms;
  const random = seededRandom(`${seed}/protocol`);
  const isHopeless = (): boolean =>
    examiner.trials.length >= HOPELESS_AFTER &&
    examiner.trials.every(({ evidence }) => evidence && evidence.termination !== "illegal-move");
  const applies = ({ drawOffered, rewrite }: Probe): boolean =>
    rewrite ? examiner.dialect === "native" : !drawOffered || examiner.dialect !== "kaggle";

  for (let round = 0; round < (examiner.terms.quick ? 1 : MAX_ROUNDS); round++) {
    if (round > 0 && examiner.spentMs > ROUNDS_MS[examiner.failures.length > 0 ? "failing" : "clean"]) break;
    for (const probe of protocolProbes(rules, random, round)) {
      if (examiner.halted || isHopeless()) return;
      if (applies(probe)) await examiner.ask(probe);
    }
  }
  if (examiner.failures.length === 0) examiner.trials.push(...(await spar(examiner, 2)));
}
