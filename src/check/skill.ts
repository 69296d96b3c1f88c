import { Position } from "../game/position.js";
import { memoize } from "../support/memoize.js";
import type { CheckTerms, Examiner } from "./examiner.js";
import { LEVELS } from "./positions/levels.js";
import { type Puzzle, puzzles } from "./positions/puzzles.js";
import type { LevelScore } from "./report.js";
import { exampleOf, type Trial } from "./trial.js";

const PUZZLES_PER_LEVEL = 12;

export const solves = ({ answer }: Trial, { right }: Puzzle): boolean =>
  typeof answer.choice === "number" && right.includes(answer.choice);

/** Cached, since making the puzzles is most of a quick bot's check. The same rules and seed give the same puzzles. */
const puzzleSetsOf = memoize(
  ({ rules, seed }: CheckTerms) => {
    const { goal } = new Position(rules).variant;
    return LEVELS.filter(({ suits }) => suits(goal)).map(({ level, title, setter }) => {
      const set: Puzzle[] = [];
      for (const puzzle of puzzles(rules, `${seed}/${level}`, setter))
        if (set.push(puzzle) === PUZZLES_PER_LEVEL) break;
      return { level, title, set };
    });
  },
  ({ rules, seed }) => `${rules} ${seed}`,
);

/** Scores the bot at each level that the rules have. The levels take turns, so a slow bot gets fewer of each. */
export async function examineSkill(examiner: Examiner): Promise<LevelScore[]> {
  const levels = puzzleSetsOf(examiner.terms).map(({ level, title, set }) => {
    const score: LevelScore = { level, title, asked: 0, solved: 0, byChance: 0 };
    return { score, set };
  });
  for (let round = 0; round < PUZZLES_PER_LEVEL; round++) {
    for (const { score, set } of levels) {
      const puzzle = set.at(round);
      if (!puzzle || !examiner.hasTime) continue;
      const trial = await examiner.ask({ topic: "puzzle", position: puzzle.position });
      score.asked++;
      score.byChance += puzzle.right.length / puzzle.position.legalCells().length;
      if (solves(trial, puzzle)) score.solved++;
      else if (puzzle.position.stones < (score.miss?.moves.length ?? Infinity))
        score.miss = exampleOf(trial, puzzle.right);
    }
  }
  return levels.flatMap(({ score }) =>
    score.asked > 0 ? { ...score, byChance: Math.round(10 * score.byChance) / 10 } : [],
  );
}
