import { z } from "zod";
import { ARENA_LIMITS } from "./arena-limits.js";
import { colourSchema } from "./bot.js";
import { BOT_URL_RULE, parseBotUrl, SECRET, SECRET_RULE } from "./bot-url.js";
import { evidenceSchema } from "./evidence.js";
import { FILE_FORMATS, MAX_CONCURRENCY } from "./limits.js";
import { BOT_NAME, BOT_NAME_RULE, tidyName } from "./names.js";
import { settingsSchema } from "./plan.js";
import { lineSchema, textSchema } from "./prose.js";
import { clockSchema, gameRecordSchema } from "./record.js";
import { botStatusSchema, tournamentSummarySchema, versionSchema } from "./results.js";

export const problemSchema = z
  .object({
    type: z.string(),
    title: z.string(),
    status: z.int(),
    detail: z.string(),
    evidence: evidenceSchema.optional().describe("With status 422: why the practice request failed."),
  })
  .describe("An error, as RFC 9457 describes.");

const next = z.string().nullable().describe("The cursor of the next page; null on the last.");

export const pageQuerySchema = z.object({
  cursor: z
    .string()
    .regex(/^\d{1,15}$/, "must be the `next` of the page before")
    .optional(),
  limit: z.coerce.number().int().min(1).max(ARENA_LIMITS.pageSize).default(50),
});

export const forfeitSchema = z.object({
  game: z.string(),
  date: z.string(),
  opponent: z.string(),
  evidence: evidenceSchema,
});

export const botSchema = z.object({
  name: z.string(),
  author: z.string().nullable(),
  description: z.string().nullable(),
  version: z.int(),
  status: botStatusSchema,
  disqualified: z.boolean().describe("Its games count in no rating."),
  house: z.boolean(),
  rules: z.array(z.string()).describe("The leaderboards that it entered."),
  concurrency: z.int(),
  gamesPerDay: z.int().nullable(),
  challenges: z.boolean().describe("Whether other owners' tournaments may use it."),
  heldBack: z.string().optional().describe("Which of the arena's caps holds it back just now."),
  createdAt: z.string(),
  versions: z.array(versionSchema).optional().describe("When one bot is asked for: all its versions, oldest first."),
  warnings: z.array(z.string()).optional().describe("After a submission or a change: why it may not play well."),
  label: z.string().optional().describe("For the admin: the label of the invitation that it came in with."),
  pausedByAdmin: z.boolean().optional().describe("For the owner and the admin: only the admin can lift its pause."),
  url: z.string().optional().describe("For the owner and the admin. A bot that connects has none."),
  secret: z.string().nullable().optional().describe("For the owner and the admin."),
  outage: evidenceSchema.optional().describe("For the owner and the admin: why it is offline."),
  forfeits: z.array(forfeitSchema).optional().describe("For the owner and the admin: its latest forfeits."),
});

const botUrlSchema = z.string().refine(parseBotUrl, `must be ${BOT_URL_RULE}`);

const botFields = z.strictObject({
  url: botUrlSchema
    .nullable()
    .optional()
    .describe("A new bot without one, or a bot whose url is set to null, connects by a WebSocket."),
  rules: z
    .array(z.string())
    .max(ARENA_LIMITS.rulesSetsPerBot)
    .optional()
    .describe('The leaderboards to enter. Default ["7x6"].'),
  concurrency: z
    .int()
    .min(1)
    .max(MAX_CONCURRENCY)
    .optional()
    .describe("How many games it can play at once. Default 1."),
  secret: z
    .string()
    .regex(SECRET, `must be ${SECRET_RULE}`)
    .nullable()
    .optional()
    .describe("To sign its requests with."),
  gamesPerDay: z.int().min(0).max(1e9).nullable().optional().describe("A cap on its games; null for none."),
  challenges: z.boolean().optional().describe("False keeps it out of other owners' tournaments. Default true."),
  author: lineSchema.nullable().optional().describe("Who wrote it. This is public."),
  description: textSchema.nullable().optional().describe("How it plays, in a few lines. This is public."),
});

export const submissionSchema = botFields.extend({
  name: z
    .string()
    .overwrite(tidyName)
    .refine((name) => BOT_NAME.test(name), `must be ${BOT_NAME_RULE}`),
  invitation: z.string().optional().describe("A code from the host, where submissions need one."),
});

export const botChangeSchema = botFields.partial().extend({
  paused: z.boolean().optional().describe("A pause by the admin can be lifted only by the admin."),
  disqualified: z
    .boolean()
    .optional()
    .describe("For the admin: true pauses it and takes its games out of all ratings."),
  newVersion: z.boolean().optional().describe("True starts a new version, which is rated afresh."),
});

export const tokenSchema = z.object({ token: z.string().describe("Shown once: the arena keeps only its hash.") });
export const submittedSchema = tokenSchema.extend({ bot: botSchema });
export const botPageSchema = z.object({ bots: z.array(botSchema), next });
export const forfeitPageSchema = z.object({ forfeits: z.array(forfeitSchema), next });

const START_RULE = "must be a date and time with its zone, such as 2030-06-01T18:00:00+02:00";

export const tournamentRequestSchema = z.strictObject({
  bots: z
    .array(z.string())
    .default([])
    .describe("Names of bots in this arena. name@1 is an old version, and makes the tournament unrated."),
  ...settingsSchema.shape,
  startAt: z
    .union([z.iso.datetime({ offset: true }), z.iso.datetime({ offset: true, precision: -1 })], START_RULE)
    .optional()
    .describe("Schedules it: it starts by itself at this time, written in ISO 8601 with a zone."),
  open: z
    .boolean()
    .optional()
    .describe("With `startAt`: owners enter and withdraw their bots until then, and `onDown` defaults to forfeit."),
});

export const resumeQuerySchema = settingsSchema.pick({ onDown: true });

export const entryChangeSchema = z.strictObject({
  url: botUrlSchema.optional().describe("Where the entry plays from now on. Default: where its bot is now."),
});

export const tableSchema = z.string().describe("A table as CSV, whose cells stay text in a spreadsheet.");

export const tournamentStateSchema = tournamentSummarySchema.pick({ id: true, status: true });
export const tournamentPageSchema = z.object({ tournaments: z.array(tournamentSummarySchema), next });

export const gameQuerySchema = z.object({
  bot: z.string().optional().describe("A name, or name@2 for one version."),
  opponent: z.string().optional().describe("With `bot`: only the games between the two."),
  rated: z.enum(["true", ""]).optional().describe("With `bot`: only the games that count for a leaderboard."),
  result: z
    .enum(["win", "draw", "loss", "forfeit"])
    .optional()
    .describe("With `bot`: how the game ended for it. Its forfeits are among its losses."),
  tournament: z.string().optional(),
  rules: z.string().optional(),
});
export const transcriptQuerySchema = gameQuerySchema.extend({
  game: z.string().optional(),
  format: z
    .enum(FILE_FORMATS)
    .default("centre")
    .describe(
      "`centre`, `simple` and `long` are transcripts: columns counted from the middle (0, +1), from 1 at the left, or with the row's letter. `table` is Markdown, `jsonl` has a GameRecord on each line, and `csv` a row for each game.",
    ),
});
export const transcriptsSchema = z.string().describe("Games as text. In `jsonl`, each line is a GameRecord.");
export const gamePageSchema = z.object({ games: z.array(gameRecordSchema), next });

export const gameLogSchema = z.object({
  logs: z
    .array(
      z.object({
        player: colourSchema,
        stone: z.int().describe("The index in the game's moves that was asked for. A refused reply has an entry too."),
        text: z.string(),
      }),
    )
    .describe("In the order of play. Empty once a bot's later games have taken the room."),
});

export const arenaSchema = z.object({
  title: z.string().nullable(),
  welcome: z.string().nullable(),
  rules: z.array(z.string()).describe("The rules sets that have a leaderboard, the default first."),
  clock: clockSchema.describe("The ladder's."),
  ladder: z.boolean(),
  invitationRequired: z.boolean(),
});
export const arenaChangeSchema = z.strictObject({
  title: lineSchema.nullable().optional().describe("The arena's name on its pages; null for none."),
  welcome: textSchema.nullable().optional().describe("A few lines on the home page; null for none."),
  invitation: z
    .string()
    .trim()
    .min(1)
    .max(200)
    .nullable()
    .optional()
    .describe("A code that admits any number of bots; null opens submissions to all."),
});

export type Problem = z.infer<typeof problemSchema>;
export type PageQuery = z.infer<typeof pageQuerySchema>;
export type Bot = z.infer<typeof botSchema>;
export type Submission = z.infer<typeof submissionSchema>;
export type Submitted = z.infer<typeof submittedSchema>;
export type BotChange = z.infer<typeof botChangeSchema>;
export type BotPage = z.infer<typeof botPageSchema>;
export type ForfeitPage = z.infer<typeof forfeitPageSchema>;
export type TournamentRequest = z.input<typeof tournamentRequestSchema>;
export type ResumeQuery = z.infer<typeof resumeQuerySchema>;
export type EntryChange = z.infer<typeof entryChangeSchema>;
export type TournamentState = z.infer<typeof tournamentStateSchema>;
export type TournamentPage = z.infer<typeof tournamentPageSchema>;
export type GameQuery = z.infer<typeof gameQuerySchema>;
export type TranscriptQuery = z.infer<typeof transcriptQuerySchema>;
export type GamePage = z.infer<typeof gamePageSchema>;
export type GameLogs = z.infer<typeof gameLogSchema>;
export type ArenaInfo = z.infer<typeof arenaSchema>;
export type ArenaChange = z.infer<typeof arenaChangeSchema>;
