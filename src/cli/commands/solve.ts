import { once } from "node:events";
import type { Command } from "commander";
import { parseRules, type Rules } from "../../game/rules.js";
import { variantOf } from "../../game/variant.js";
import type { ReadGame } from "../../notation/options.js";
import { type Counting, stoneText } from "../../notation/stones.js";
import type { Solution } from "../../solver/jobs.js";
import { InputError, UsageError } from "../../support/errors.js";
import { Failures } from "../failures.js";
import { type From, fromOption, readGameFile, readGameText } from "../game-files.js";
import { rulesOption } from "../options.js";
import { type SolverOptions, withSolverOptions } from "../solver-options.js";
import { tell } from "../terminal.js";

const EXAMPLES = `
A score is for the player to move: 0 is a draw, more a win, less a loss, and ? unknown.
On 7x6 it is ±(22 - the winner's stones at the end), so quick wins score most.

Examples:
  c4arena solve 4453 --weak --all
  c4arena solve --rules 5x4,anti ""
  c4arena solve --from zero < positions.txt`;

interface Options extends SolverOptions {
  rules: string;
  from?: From;
  all?: boolean;
  weak?: boolean;
}

const FULL_COLUMN = -99;

type Question = Pick<ReadGame, "word"> & { game: Pick<ReadGame["game"], "rules" | "moves"> };

/** The moves as one word, so that the scores are always the words after the first. */
function movesWord({ game, word }: Question, rules: Rules, counting: Counting): string {
  if (word !== undefined) return word;
  const stones = game.moves.map((move) => stoneText(rules, move, counting));
  return stones.join(rules.width <= 9 && stones.every((stone) => stone.length === 1) ? "" : ",");
}

/** The scores after the moves. Where a column is not enough to name a move, each is given with its move. */
function scoresText({ score, moves }: Solution, rules: Rules, counting: Counting): string {
  const words = [score ?? "?"];
  if (!moves) return words.join(" ");
  if (rules.depth > 1 || variantOf(rules).entry.needsRow) {
    return [...words, ...moves.map((each) => `${stoneText(rules, each.move, counting)}=${each.score ?? "?"}`)].join(
      " ",
    );
  }
  const byColumn: (number | string)[] = new Array(rules.width).fill(FULL_COLUMN);
  for (const each of moves) byColumn[each.move.column] = each.score ?? "?";
  return [...words, ...byColumn].join(" ");
}

/** The positions of stdin, as many at a time as have arrived. A bad one is reported, and the others go on. */
async function* stdinPositions({ rules, from }: Options): AsyncGenerator<Question[]> {
  const failures = new Failures();
  let positions = 0;
  for await (const games of failures.gamesOf(readGameFile("-", { rules, from, gamePerLine: true }))) {
    positions += games.length;
    yield games;
  }
  if (positions + failures.count === 0)
    throw new InputError(
      'The input holds no positions. Give one a line, such as 4453; for the empty board, run solve "".',
    );
}

async function argumentPosition(moves: string, { rules, from }: Options): Promise<Question> {
  if (moves.trim() === "") return { game: { rules, moves: [] } };
  const { onlyGame } = await import("../../notation/read-position.js");
  return onlyGame(await readGameText(moves, { rules, from }));
}

async function solve(argument: string | undefined, { threads, ...options }: Options): Promise<void> {
  if (argument === undefined && process.stdin.isTTY)
    throw new UsageError('Give moves, such as 4453, "" for the empty board, or - to type them.');
  const moves = argument ?? "-";
  const batches = moves === "-" ? stdinPositions(options) : [[await argumentPosition(moves, options)]];
  const { SolverRunner } = await import("../../solver/runner.js");
  const counting = options.from === "zero" ? "zero" : "simple";
  const runner = new SolverRunner(threads);
  let unknown = 0;
  try {
    for await (const questions of batches) {
      let done = 0;
      const inputs = questions.map(({ game }) => game);
      for await (const solution of runner.run({ kind: "solve", inputs, options })) {
        const question = questions[done++];
        const rules = parseRules(question.game.rules);
        const scores = scoresText(solution, rules, counting);
        if (scores.includes("?")) unknown++;
        if (!process.stdout.write(`${movesWord(question, rules, counting)} ${scores}\n`))
          await once(process.stdout, "drain");
      }
    }
  } finally {
    await runner.close();
  }
  if (unknown === 0) return;
  tell(`Positions with an unknown score: ${unknown}. Try a larger --nodes${options.weak ? "" : ", or --weak"}.`);
  process.exitCode = 1;
}

export function register(program: Command): void {
  const command = program
    .command("solve")
    .description("print the exact score of positions")
    .argument("[moves]", "in any notation, such as 4453 or 4,4,10; - or none reads stdin, a position a line")
    .option("--all", `add the score of each column's move (${FULL_COLUMN}: full)`)
    .option("--weak", "only 1, 0 or -1, which is faster")
    .addOption(fromOption())
    .addOption(rulesOption());
  withSolverOptions(command, "the most positions to search for each (default: no limit on 7x6, else 50000000)")
    .addHelpText("after", EXAMPLES)
    .action(solve);
}
