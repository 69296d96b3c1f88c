import { z } from "zod";
import { RESULTS, TERMINATIONS } from "../src/game/types.js";
import { MAX_COMMENT_CHARACTERS, MAX_INFO_NAMES, MAX_REPLY_LOG_BYTES, PROTOCOL_VERSION } from "./limits.js";

const index = z.int().min(0);
export const colourSchema = z.literal([1, 2]).describe("1 is Red, who moves first; 2 is Yellow.");

export const cellSchema = z.object({
  column: index.describe("0 is the left column."),
  row: index.describe("0 is the bottom row."),
  slice: index.optional().describe("Only in three dimensions."),
});

export const rulesSchema = z.object({
  name: z.string().describe("The canonical name, such as 7x6 or 8x7,anti,connect5."),
  width: z.int().min(1),
  height: z.int().min(1),
  depth: z.int().min(1),
  connect: z.int().min(2).describe("How many stones make a line."),
  goal: z.enum(["connect", "anti", "threes"]),
  entry: z.enum(["top", "two-sides", "four-sides"]),
  stonesPerTurn: z.literal([1, 2]),
  unbounded: z.boolean(),
});

export const moveRequestSchema = z
  .object({
    type: z.literal("move"),
    protocol: z.literal(PROTOCOL_VERSION),
    gameId: z.string(),
    practice: z.boolean().describe("True for a request that wakes or tests the bot, off the clock."),
    rules: rulesSchema,
    you: colourSchema,
    board: z
      .array(z.array(z.literal([0, 1, 2])))
      .describe("board[slice * height + row][column]: 0 empty, 1 Red, 2 Yellow. Row 0 is the bottom."),
    moves: z.array(cellSchema).describe("Every stone so far, the opening included."),
    legalMoves: z.array(cellSchema).describe("Any of these is a valid reply."),
    stonesLeft: z.int().min(1).describe("This stone and the rest of the turn."),
    drawOffered: z.boolean(),
    time: z.object({
      moveMs: z.number().describe("Free time for this reply."),
      bankMs: z.number().describe("What is left for time beyond moveMs in this game."),
      lastMs: z.number().nullable().describe("What the bot's previous reply in this game was charged."),
    }),
    rejected: z
      .object({ cause: z.string() })
      .optional()
      .describe("Present when the stone is asked for again: why the last reply was refused. `time` is what is left."),
  })
  .describe("Asks a bot for one stone. Bots must ignore unknown fields.");

export const endRequestSchema = z
  .object({
    type: z.literal("end"),
    protocol: z.literal(PROTOCOL_VERSION),
    gameId: z.string(),
    you: colourSchema,
    result: z.enum(RESULTS),
    termination: z.enum(TERMINATIONS),
    moves: z.array(cellSchema),
  })
  .describe("Tells a bot that set notifyEnd how its game ended. The answer is ignored.");

export const infoSchema = z
  .record(z.string(), z.number())
  .describe(
    `Up to ${MAX_INFO_NAMES} named numbers, which are public. \`value\` is the bot's estimate for itself, from -1 to 1.`,
  );

const absent = z.literal([null, false]);
const flag = z.boolean().nullish();

const extras = z.object({
  resign: flag,
  acceptDraw: flag.describe("Counts only while drawOffered."),
  offerDraw: flag,
  notifyEnd: flag.describe("Ask for one more request when this game ends."),
  comment: z
    .union([z.string(), absent])
    .optional()
    .describe(`Kept in the transcript, cut at ${MAX_COMMENT_CHARACTERS} characters.`),
  info: z.unknown().optional().describe(`${infoSchema.description} Ignored if it has another shape.`),
  log: z
    .unknown()
    .optional()
    .describe(
      `Text for the bot's owner and the admin, cut at ${MAX_REPLY_LOG_BYTES / 1024} KiB. Ignored if it is not text.`,
    ),
});

export const replySchema = z
  .union([
    extras.extend({ resign: z.literal(true) }),
    extras.extend({ acceptDraw: z.literal(true) }),
    extras.extend({
      column: z.int(),
      row: z.union([z.int(), absent]).optional().describe("Read only with side entry. Absent: the lowest free cell."),
      slice: z.union([z.int(), absent]).optional().describe("Read, and required, only in three dimensions."),
    }),
  ])
  .describe("A bot's answer to a move request. Unknown fields, null and false count as absent.");

export type MoveRequest = z.infer<typeof moveRequestSchema>;
export type EndRequest = z.infer<typeof endRequestSchema>;
export type Info = z.infer<typeof infoSchema>;

/** What a bot says about its move. The schema lets any shape through, since a wrong one is only ignored. */
export interface Thought {
  /** Up to 16 named numbers, which are public. `value` is the bot's estimate for itself, from -1 to 1. */
  info?: Info | undefined;
  /** Up to 32 KiB of text, for the bot's owner and the admin alone. */
  log?: string | undefined;
}

export type Reply = z.infer<typeof replySchema> & Thought;
