/** Fits work in logits, where the odds of a win are e to the power of the difference in strength. */
export const ELO_PER_LOGIT = 400 / Math.LN10;

/** A 95% interval reaches this many standard errors to either side. */
export const Z_95 = 1.959963984540054;

/**
 * The average score, from 0 to 1, that a lead of `elo` predicts.
 *
 * @example
 * expectedScore(400); // 0.909…
 */
export const expectedScore = (elo: number): number => 1 / (1 + Math.exp(-elo / ELO_PER_LOGIT));

/** The lead that predicts `score`, which must lie strictly between 0 and 1. */
export const eloOfScore = (score: number): number => ELO_PER_LOGIT * Math.log(score / (1 - score));
