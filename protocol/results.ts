import { z } from "zod";
import { FORMAT_NAMES } from "./format-names.js";
import { clockSchema } from "./record.js";
import { roundSchema } from "./rounds.js";

export const standingSchema = z.object({
  rank: z.int(),
  name: z.string(),
  games: z.int(),
  wins: z.int(),
  draws: z.int(),
  losses: z.int(),
  forfeits: z.int().describe("Losses by forfeit. They are among the losses."),
  unplayed: z.int(),
  points: z.number(),
  rating: z.number(),
  low: z.number().describe("The lower end of the rating's 95% interval."),
  high: z.number(),
  provisional: z.boolean().describe("On a leaderboard: the rating rests on too few games."),
  pinned: z.boolean().optional().describe("True for the anchor, whose rating is fixed."),
  version: z.int(),
  replyMs: z.number().nullable().describe("The mean time charged for a reply, timeouts included."),
  accuracy: z
    .number()
    .nullable()
    .describe(
      "From 0 to 1: the share of moves that kept the theoretical result, where some move would not have. It compares only bots that met the same opponents.",
    ),
  accuracyGames: z.int().describe("How many analysed games the accuracy covers."),
  retries: z.int().optional().describe("How often it was asked again after a refused reply. Absent if never."),
  info: z
    .record(z.string(), z.object({ mean: z.number(), total: z.number() }))
    .optional()
    .describe("For each name in its replies' `info`, refused replies included. Absent if it sent none."),
});

const scoreSchema = z.object({ points: z.number(), games: z.int() });

export const tournamentStandingSchema = standingSchema.extend({
  seed: z.int().optional().describe("Its seed in a knockout or playoff."),
  mainPoints: z.number().optional().describe("Once a playoff has begun: its points before that."),
  opponentPoints: z.number().optional().describe("In a Swiss: the sum of its opponents' points, which breaks ties."),
  byes: z.int().optional().describe("In a Swiss: its byes, if any. Each is in `points`, but not in `games`."),
  walkovers: z
    .int()
    .optional()
    .describe("In a Swiss: the matches that it won by walkover, if any. They score in full."),
  againstHouse: z.array(scoreSchema).optional().describe("What it scored against each of `houseBots`."),
});

export const botStatusSchema = z.enum(["online", "offline", "paused", "retired"]);

export const leaderboardRowSchema = standingSchema.extend({
  rank: z
    .int()
    .nullable()
    .describe("Null for a bot that is paused, has left the ladder or has been offline for a day."),
  status: botStatusSchema,
});

export const versionSchema = z.object({
  number: z.int(),
  createdAt: z.string(),
  replacedAt: z.string().nullable().describe("Null for the latest."),
  ratings: z.array(
    standingSchema
      .pick({
        rating: true,
        low: true,
        high: true,
        provisional: true,
        games: true,
        wins: true,
        draws: true,
        losses: true,
      })
      .extend({ rules: z.string() }),
  ),
});

export const leaderboardSchema = z.object({
  rules: z.string(),
  standings: z.array(leaderboardRowSchema),
});

export const tournamentStatusSchema = z.enum(["scheduled", "running", "finished", "incomplete", "cancelled"]);

export const tournamentSummarySchema = z.object({
  id: z.string(),
  name: z.string().describe("Its title. If it was given none, that names its format and rules."),
  status: tournamentStatusSchema,
  createdAt: z.string(),
  rules: z.string(),
  clock: clockSchema,
  format: z.enum(FORMAT_NAMES),
  playoff: z.int().optional().describe("How many of the best go on to a knockout."),
  gamesPerPairing: z.int().nullable().describe("Null for an SPRT without a limit."),
  openings: z.enum(["none", "random", "balanced", "file"]),
  seed: z.string().describe("Empty until it has started."),
  games: z.int().describe("Games played."),
  startAt: z.string().optional().describe("The time for which it was scheduled."),
  startedAt: z.string().optional().describe("Absent until it has started."),
  open: z.boolean().describe("Whether owners enter their bots themselves, until the start."),
  onDown: z.enum(["stop", "skip", "forfeit"]),
  cancelledBy: z
    .enum(["admin", "owner", "arena"])
    .optional()
    .describe("The arena cancels one that has too few bots at its start."),
  rated: z.boolean().optional().describe("In an arena: whether its games count for the leaderboard."),
});

export const tournamentSchema = tournamentSummarySchema.extend({
  unplayed: z.int(),
  repeats: z.int().describe("Games that exactly repeated an earlier one. They narrow no interval."),
  rankedBy: z.enum(["points", "rating", "bracket"]).describe("`bracket`: by how far each bot came in a knockout."),
  standings: z.array(tournamentStandingSchema),
  houseBots: z.array(z.string()).optional().describe("The house bots that take part, if any do."),
  mainRounds: z.int().describe("How many rounds the main stage has in all."),
  rounds: z.array(roundSchema).describe("The rounds that have been paired so far. A round-robin is one round."),
  crosstable: z
    .array(z.array(scoreSchema))
    .describe(
      "What each row's bot scored against each column's, both in the order of the standings. Empty above 200 bots.",
    ),
  match: z
    .object({ bot: z.string(), opponent: z.string(), elo: z.number(), error95: z.number(), los: z.number() })
    .optional()
    .describe("For two bots: the first one's lead in Elo, and the likelihood (0 to 1) that it is the stronger."),
  sprt: z
    .object({
      verdict: z.enum(["passed", "rejected", "undecided"]),
      llr: z.number(),
      lower: z.number(),
      upper: z.number(),
    })
    .optional(),
  down: z.array(z.object({ name: z.string(), cause: z.string() })).describe("Bots that could not play on."),
  entries: z
    .array(
      z.object({
        name: z.string(),
        repointedAt: z.string().optional().describe("When the admin last gave it another URL."),
      }),
    )
    .optional()
    .describe("In an arena: its bots. Until the start there are no standings."),
  waiting: z
    .array(z.string())
    .optional()
    .describe("While it runs: the bots that have yet to answer a practice request, and so hold up their games."),
});

export type Standing = z.infer<typeof standingSchema>;
export type TournamentStanding = z.infer<typeof tournamentStandingSchema>;
export type BotStatus = z.infer<typeof botStatusSchema>;
export type BotVersion = z.infer<typeof versionSchema>;
export type LeaderboardRow = z.infer<typeof leaderboardRowSchema>;
export type Leaderboard = z.infer<typeof leaderboardSchema>;
export type TournamentSummary = z.infer<typeof tournamentSummarySchema>;
export type Tournament = z.infer<typeof tournamentSchema>;
export type TournamentStatus = Tournament["status"];
