import { z } from "zod";
import { RESULTS, TERMINATIONS } from "../src/game/types.js";
import { cellSchema } from "./bot.js";
import { leaderboardSchema, tournamentStatusSchema } from "./results.js";

const game = z.object({
  gameId: z.string(),
  tournament: z.string().optional(),
  rules: z.string(),
  red: z.string(),
  yellow: z.string(),
});

export const moveEventSchema = game.extend({
  type: z.literal("move"),
  moves: z.array(cellSchema).describe("Every stone so far."),
});

export const resultEventSchema = game.extend({
  type: z.literal("result"),
  result: z.enum(RESULTS),
  termination: z.enum(TERMINATIONS),
});

export const standingsEventSchema = leaderboardSchema
  .extend({ type: z.literal("standings") })
  .describe("The top of a leaderboard that has changed. Its rows have no `info`.");

export const tournamentEventSchema = z.object({
  type: z.literal("tournament"),
  tournament: z.string(),
  rules: z.string(),
  status: tournamentStatusSchema,
});

export const arenaEventSchema = z
  .discriminatedUnion("type", [moveEventSchema, resultEventSchema, standingsEventSchema, tournamentEventSchema])
  .describe("The data of a server-sent event, whose name is its type.");

export const eventQuerySchema = z.object({
  rules: z.string().optional(),
  tournament: z.string().optional(),
  types: z.string().optional().describe("The types wanted, joined by commas. Default: all."),
});

export type ArenaEvent = z.infer<typeof arenaEventSchema>;
export type EventQuery = z.infer<typeof eventQuerySchema>;
