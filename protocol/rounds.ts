import { z } from "zod";

export const matchSchema = z.object({
  bots: z.array(z.string()).describe("Two names, or one for a bye."),
  points: z
    .array(z.number())
    .describe("Each bot's, so far. A walkover, and a bye in a Swiss, score as a match with every game won."),
  winner: z.string().nullable().describe("Null for a drawn match, and for one that is not over."),
  decidedBy: z
    .enum(["points", "tie-break", "seed", "walkover", "bye"])
    .nullable()
    .describe("Null until the match is over. A drawn match has `points`."),
  games: z.int().describe("Games played, those of a tie-break included."),
  seeds: z.array(z.int()).optional().describe("In a knockout or playoff: each bot's seed, from 1."),
  thirdPlace: z.boolean().optional().describe("True for the match for third place, which is listed after the final."),
});

export const roundSchema = z.object({
  stage: z.enum(["main", "playoff"]),
  number: z.int().describe("Counts from 1 in each stage."),
  title: z.string().describe("Such as Round 3 or Semi-finals."),
  firstPair: z.int().describe("A match's games are those between its bots with a `pair` from this to `lastPair`."),
  lastPair: z.int(),
  matches: z
    .array(matchSchema)
    .describe(
      "In a bracket they run from top to bottom, and the winners of matches 2n and 2n + 1 meet in the next round's match n. Empty for a round-robin of over 100 bots.",
    ),
});

export type Match = z.infer<typeof matchSchema>;
export type TournamentRound = z.infer<typeof roundSchema>;
