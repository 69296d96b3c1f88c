/** The ways in which a tournament can pair its bots. Each has a file in src/formats. */
export const FORMAT_NAMES = ["round-robin", "swiss", "knockout", "gauntlet", "sprt"] as const;

export type FormatName = (typeof FORMAT_NAMES)[number];
