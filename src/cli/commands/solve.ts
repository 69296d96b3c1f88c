import { once } from "node:events";
import type { Command } from "commander";
import type { Solution } from "../../app/solving/jobs.js";
import { InputError, UsageError } from "../../game/errors.js";
import { parseRules, type Rules } from "../../game/rules.js";
import { variantOf } from "../../game/variant.js";
import { stoneText } from "../../notation/stones.js";
import { positionAfter } from "../../solver/moves-text.js";
import { rulesOption } from "../options.js";
import { type SolverOptions, withSolverOptions } from "../solver-options.js";
import { printable, tell } from "../terminal.js";

const EXAMPLES = `
A score is for the player to move: 0 is a draw, more a win, less a loss, and ? unknown.
On 7x6 it is ±(22 - the winner's stones at the end), so quick wins score most.

Examples:
  c4arena solve 4453 --weak --all
  c4arena solve --rules 5x4,anti ""
  c4arena solve < positions.txt`;

interface Options extends SolverOptions {
  rules: string;
  all?: boolean;
  weak?: boolean;
}

const FULL_COLUMN = -99;
/** Twice what the longest game on the largest board takes. */
const MAX_LINE_CHARACTERS = 32_768;

/** The scores after the moves. Where a column is not enough to name a move, each is given with its move. */
function scoresText({ score, moves }: Solution, rules: Rules): string {
  const words = [score ?? "?"];
  if (!moves) return words.join(" ");
  if (rules.depth > 1 || variantOf(rules).entry.needsRow) {
    return [...words, ...moves.map((each) => `${stoneText(rules, each.move, "simple")}=${each.score ?? "?"}`)].join(
      " ",
    );
  }
  const byColumn: (number | string)[] = new Array(rules.width).fill(FULL_COLUMN);
  for (const each of moves) byColumn[each.move.column] = each.score ?? "?";
  return [...words, ...byColumn].join(" ");
}

/** The lines of stdin, as many at a time as have arrived. */
async function* stdinLines(): AsyncGenerator<string[]> {
  let unfinished = "";
  for await (const piece of process.stdin.setEncoding("utf8")) {
    const lines = (unfinished + piece).split(/\r\n|\n|\r(?!$)/);
    unfinished = lines.pop() ?? "";
    yield lines;
    if (unfinished.length > MAX_LINE_CHARACTERS) {
      throw new InputError(`A line is longer than ${MAX_LINE_CHARACTERS} characters. Give one position a line.`);
    }
  }
  yield [unfinished];
}

/** The first word of each line of stdin. A line that is no position is reported, and the others go on. */
async function* stdinPositions(rules: Rules): AsyncGenerator<string[]> {
  let lineNumber = 0;
  for await (const lines of stdinLines()) {
    const positions: string[] = [];
    for (const line of lines) {
      lineNumber++;
      const [moves] = line.trim().split(/\s/, 1);
      if (moves === "") continue;
      try {
        positionAfter(moves, rules);
        positions.push(moves);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        tell(`error: stdin, line ${lineNumber}: ${printable(error.message)}`);
        process.exitCode = 1;
      }
    }
    yield positions;
  }
}

async function solve(moves: string | undefined, { threads, ...options }: Options): Promise<void> {
  if (moves === undefined && process.stdin.isTTY)
    throw new UsageError('Give moves, such as 4453, "" for the empty board, or - to type them.');
  const { SolverRunner } = await import("../../app/solving/runner.js");
  const rules = parseRules(options.rules);
  const runner = new SolverRunner(threads);
  let unknown = 0;
  try {
    for await (const inputs of moves === undefined || moves === "-" ? stdinPositions(rules) : [[moves.trim()]]) {
      let done = 0;
      for await (const solution of runner.run({ kind: "solve", inputs, options })) {
        const scores = scoresText(solution, rules);
        if (scores.includes("?")) unknown++;
        if (!process.stdout.write(`${inputs[done++]} ${scores}\n`)) await once(process.stdout, "drain");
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
    .argument("[moves]", "columns from 1, as 4453 or 4,4,10; - or none reads the first word of each line of stdin")
    .option("--all", `add the score of each column's move (${FULL_COLUMN}: full)`)
    .option("--weak", "only 1, 0 or -1, which is faster")
    .addOption(rulesOption());
  withSolverOptions(command, "the most positions to search for each (default: no limit on 7x6, else 50000000)")
    .addHelpText("after", EXAMPLES)
    .action(solve);
}
