/**
 * The results of one bot as Red against another as Yellow. Ratings and standings need nothing else.
 *
 * @example
 * const tally: Tally = { ...emptyTally(3, 7), redWins: 4, draws: 1 };
 */
export interface Tally {
  /** The id of the bot version that moved first. Ids are integers and need not be dense. */
  red: number;
  yellow: number;
  redWins: number;
  draws: number;
  yellowWins: number;
  /** Games that Red forfeited. They are among `yellowWins`. */
  redForfeits: number;
  /** Games that Yellow forfeited. They are among `redWins`. */
  yellowForfeits: number;
  /** Games that exactly repeated an earlier game of this ordered pairing. */
  repeats: number;
}

/** The tally of a pairing that has not played yet. */
export const emptyTally = (red: number, yellow: number): Tally => ({
  red,
  yellow,
  redWins: 0,
  draws: 0,
  yellowWins: 0,
  redForfeits: 0,
  yellowForfeits: 0,
  repeats: 0,
});

/** Every game of a tally, repeats included. */
export const gamesOf = (tally: Tally): number => tally.redWins + tally.draws + tally.yellowWins;

/** The games of a tally that are not repeats. A pairing's first game always counts. */
export const distinctGamesOf = (tally: Tally): number =>
  Math.max(gamesOf(tally) - tally.repeats, Math.min(1, gamesOf(tally)));
