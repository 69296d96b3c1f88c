import { z } from "zod";
import { RESULTS, TERMINATIONS } from "../src/game/types.js";
import { cellSchema, colourSchema, infoSchema } from "./bot.js";

export const clockSchema = z.object({ moveMs: z.number().min(0), bankMs: z.number().min(0) });

export const moveRecordSchema = z.object({
  player: colourSchema,
  ...cellSchema.shape,
  ms: z.number().min(0).optional().describe("The time charged. Stones that the opening forced have none."),
  comment: z.string().optional(),
  offerDraw: z.boolean().optional(),
  info: infoSchema.optional(),
  retries: z.int().min(1).optional().describe("How many replies were refused before this one."),
  mark: z.enum(["#", "?", "#?"]).optional().describe("#: a win can be forced from here on. ?: a blunder."),
  value: z.literal([1, 0, -1]).optional().describe("The theoretical result for the mover after this stone."),
  best: z.array(cellSchema).optional().describe("The moves that keep the best theoretical result."),
});

export const gameRecordSchema = z
  .object({
    id: z.string().optional(),
    date: z.string().optional().describe("When the game ended, in ISO 8601."),
    tournament: z.string().optional(),
    pair: z.int().min(1).optional().describe("Both games of a pairing from one opening have the same number."),
    red: z.string(),
    yellow: z.string(),
    redVersion: z.int().min(1).optional(),
    yellowVersion: z.int().min(1).optional(),
    rules: z.string(),
    clock: clockSchema.optional(),
    result: z.enum(RESULTS),
    termination: z.enum(TERMINATIONS).optional().describe("Absent while the result is *."),
    opening: z.int().min(0).describe("How many stones the opening forced."),
    analysis: z.enum(["complete", "partial"]).optional(),
    tags: z.record(z.string(), z.string()).optional().describe("A transcript's other tags."),
    comment: z.string().optional().describe("A comment on the whole game."),
    moves: z.array(moveRecordSchema),
  })
  .describe("One game. Cells are 0-based.");

export type Clock = z.infer<typeof clockSchema>;
export type MoveRecord = z.infer<typeof moveRecordSchema>;
export type GameRecord = z.infer<typeof gameRecordSchema>;
