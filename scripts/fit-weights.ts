/** Fits the weights that order a search's moves, a maintainer's script: see docs/solver.md. */
import { writeFileSync } from "node:fs";
import { Command } from "commander";
import { Position } from "../src/game/position.js";
import { pick, type Random, seededRandom } from "../src/game/random.js";
import { parseRules, type Rules } from "../src/game/rules.js";
import { afterMove, Bracket, searcherFor } from "../src/solver/bracket.js";
import { attempt, Budget, NODES_PER_CHARGE } from "../src/solver/budget.js";
import { engineOf } from "../src/solver/flat/engine.js";
import { fitsBitboard } from "../src/solver/flat/layout.js";
import { searchFor } from "../src/solver/general/search.js";
import { useTable } from "../src/solver/table.js";
import { flatFamily, generalFamily, type Weights, weightsOf, weightsPath } from "../src/solver/weights.js";

interface Options {
  positions: number;
  steps: number;
  nodes: number;
  rate: number;
  seed: string;
}

/** A position, and whether its score is asked for or only its result. */
interface Exercise {
  position: Position;
  weak: boolean;
}

/** How far each weight is shaken: by this much, and by a share of its size. */
const SHAKE = { least: 6, share: 0.2 };
/** The share of the exercises that is kept back to judge the fit. */
const HELD_BACK = 0.2;
/** An exercise takes at most `--nodes` and at least this share of them. A search is stopped at its inverse. */
const LEAST_SHARE = 1 / 8;

const table = new Int32Array(2 ** 19);
useTable(table.buffer);
const familyOf = (rules: Rules): string => (fitsBitboard(rules) ? flatFamily(rules) : generalFamily(rules));

/** The nodes that an exercise takes from an empty table, up to a limit. */
function costOf({ position, weak }: Exercise, weights: Weights, nodes: number): number {
  const { rules, variant } = position;
  (fitsBitboard(rules) ? engineOf(rules) : searchFor(variant).ordering).useWeights(weights);
  table.fill(0);
  const budget = new Budget({ nodes });
  const bracket = new Bracket(position, searcherFor(rules, false));
  attempt(() => (weak ? bracket.value(budget) : bracket.score(budget)));
  return nodes - budget.nodesLeft + NODES_PER_CHARGE;
}

/** A game between players who choose at random, but avoid the defeats that a glance shows. */
function playGame(rules: Rules, random: Random): Position {
  const position = new Position(rules);
  const searcher = searcherFor(rules, false);
  const loses = (cell: number): boolean =>
    afterMove(position, cell, searcher, (next, sign) =>
      attempt(() => sign * next.value(new Budget({ nodes: 200 }))),
    ) === -1;
  const nearCentre = (cell: number): number =>
    Math.abs((cell % rules.width) - (rules.width - 1) / 2) * random() + random();
  while (!position.outcome) {
    const cells = position.legalCells().map((cell) => ({ cell, rank: nearCentre(cell) }));
    cells.sort((a, b) => a.rank - b.rank);
    position.play((cells.find(({ cell }) => !loses(cell)) ?? cells[0]).cell);
  }
  return position;
}

/** Walks games backwards, and takes their positions until these cost too much. */
function exercisesOf(boards: Rules[], weights: Weights, { positions, nodes }: Options, random: Random): Exercise[] {
  const exercises: Exercise[] = [];
  while (exercises.length < positions) {
    const position = playGame(pick(boards, random), random);
    const weak = random() < 0.75;
    for (let cost = 0; cost < nodes && position.stones > 0; ) {
      position.undo();
      cost = costOf({ position, weak }, weights, nodes);
      if (cost >= nodes * LEAST_SHARE && cost < nodes) exercises.push({ position: position.clone(), weak });
    }
  }
  return exercises;
}

/**
 * Simultaneous perturbation: each step shakes all weights one way and the opposite way, searches one position
 * with both, and moves a little towards the cheaper. So the fit sees all that real searches gain from the table.
 */
function fit(texts: string[], options: Options): void {
  const boards = texts.map(parseRules);
  const family = familyOf(boards[0]);
  if (boards.some((rules) => familyOf(rules) !== family)) program.error("These rules do not share their weights.");
  const start = weightsOf(family);
  const random = seededRandom(options.seed);
  const named = (values: number[]): Weights => {
    let at = 0;
    return Object.fromEntries(
      Object.entries(start).map(([name, row]) => [name, row.map(() => Math.round(values[at++]))]),
    );
  };
  const exercises = exercisesOf(boards, start, options, random);
  const exam = exercises.splice(0, Math.ceil(exercises.length * HELD_BACK));
  const limit = options.nodes / LEAST_SHARE;
  const grade = (weights: Weights): number =>
    Math.round(Math.exp(exam.reduce((sum, each) => sum + Math.log(costOf(each, weights, limit)), 0) / exam.length));

  let values = Object.values(start).flat();
  const sizes = values.map((value) => SHAKE.least + SHAKE.share * Math.abs(value));
  for (let step = 0; step < options.steps; step++) {
    const exercise = pick(exercises, random);
    const shake = sizes.map((size) => (random() < 0.5 ? size : -size));
    const shaken = (by: number): number[] => values.map((value, at) => value + by * shake[at]);
    const gain = Math.log(costOf(exercise, named(shaken(-1)), limit) / costOf(exercise, named(shaken(1)), limit));
    values = shaken(options.rate * (1 - step / options.steps) * Math.max(-1, Math.min(1, gain)));
  }
  const [before, after] = [grade(start), grade(named(values))];
  console.log(
    `${family}: ${before} nodes before and ${after} after, in the geometric mean of ${exam.length} positions`,
  );
  if (after < before) writeFileSync(weightsPath(family), `${JSON.stringify(named(values))}\n`);
}

const program: Command = new Command("fit-weights")
  .description("improve the weights that these rules share, and write them if they search other positions faster")
  .argument("<rules...>")
  .option("--positions <n>", "how many positions to learn from", Number, 600)
  .option("--steps <n>", "how many pairs of searches", Number, 5000)
  .option("--nodes <n>", "the most nodes that a position may take at the start", Number, 8000)
  .option("--rate <n>", "how far the first step moves, as a share of the shake", Number, 0.15)
  .option("--seed <text>", "chooses the positions", "1")
  .action(fit);
program.parse();
