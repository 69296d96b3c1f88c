const LAST_ROUNDS = ["Final", "Semi-finals", "Quarter-finals"];

/** The name of a bracket's round, by how many rounds come after it. */
export const bracketTitle = (roundsAfter: number): string =>
  LAST_ROUNDS[roundsAfter] ?? `Round of ${2 ** (roundsAfter + 1)}`;
