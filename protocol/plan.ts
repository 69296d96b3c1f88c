import { z } from "zod";
import { cellSchema } from "./bot.js";
import { FORMAT_NAMES, type FormatName } from "./format-names.js";
import { DEFAULT_GAMES, MAX_DURATION_MS, MAX_GAMES, MAX_RETRIES, MAX_ROUNDS, MAX_TITLE_CHARACTERS } from "./limits.js";
import { isOneLine } from "./prose.js";

/** How the command line and the form offer a setting. */
export interface SettingField {
  kind: "text" | "number" | "duration" | "bounds" | "switch" | "choice";
  flag: string;
  label: string;
  /** The flag's help, and the API's description. */
  about: string;
  /** The values that the form lists, each with its text. */
  choices?: Readonly<Record<string, string>>;
}

const fields = new Map<unknown, SettingField>();

function setting<Schema extends z.ZodType>(schema: Schema, field: SettingField): z.ZodOptional<Schema> {
  const described = schema.optional().describe(field.about);
  fields.set(described, field);
  return described;
}

const GAMES_RULE = `The games per pairing must be an even number from 2 to ${MAX_GAMES}, since each opening is played with both colours.`;
const NAME_RULE = `A tournament's name is one line of 1 to ${MAX_TITLE_CHARACTERS} characters.`;
const ROUNDS_RULE = `The rounds must be a whole number from 1 to ${MAX_ROUNDS}.`;
const PLAYOFF_RULE = "A playoff takes a whole number of bots, and at least 2.";
const WAKE_RULE = "The wake time must be from 1 ms to 24 hours.";
const CLOCK_RULE = "The move time and the bank must be whole milliseconds.";
const SPRT_RULE = "An SPRT needs two Elo bounds, the lower first, such as 0,20.";
const RETRIES_RULE = `The retries must be a whole number from 0 to ${MAX_RETRIES}.`;
const SEED_RULE = "The seed is a number, or a text of up to 100 characters.";
const ANCHOR_RULE = "An anchor is a bot's name and its rating, such as greedy=1500.";
const OPENINGS_RULE = "The openings are none, random, balanced or a list of games.";

export const openingSchema = z.object({ rules: z.string(), moves: z.array(cellSchema.partial({ row: true })) });

/** The settings of a tournament. The library, the command line, the API and the form are all made from this. */
export const settingsSchema = z.object({
  name: setting(z.string(NAME_RULE).trim().min(1).max(MAX_TITLE_CHARACTERS).refine(isOneLine, NAME_RULE), {
    kind: "text",
    flag: "--name <text>",
    label: "Name",
    about: "The tournament's title, and its transcripts' Event tag.",
  }),
  rules: setting(z.string(), {
    kind: "text",
    flag: "--rules <rules>",
    label: "Rules",
    about: "The rules, such as 8x7,connect5 or 3d. Default 7x6.",
  }),
  games: setting(z.int(GAMES_RULE).min(2).max(MAX_GAMES).multipleOf(2), {
    kind: "number",
    flag: "--games <n>",
    label: "Games per pairing",
    about: `Games in each match: an even number. Default ${DEFAULT_GAMES}, and no limit for an SPRT.`,
  }),
  openings: setting(z.union([z.enum(["none", "random", "balanced"]), z.array(openingSchema)], OPENINGS_RULE), {
    kind: "text",
    flag: "--openings <which>",
    label: "Openings",
    about: "none, random, balanced, or games to start from. Default balanced on 7x6, else random.",
    choices: { "": "Balanced on 7x6", random: "Random", none: "None" },
  }),
  moveMs: setting(z.int(CLOCK_RULE), {
    kind: "duration",
    flag: "--move-time <duration>",
    label: "Time a move (ms)",
    about: "Free time for each reply. Default 1 s, or in an arena the ladder's.",
  }),
  bankMs: setting(z.int(CLOCK_RULE), {
    kind: "duration",
    flag: "--bank <duration>",
    label: "Bank for a game (ms)",
    about: "Each game's reserve for slower replies. Default 2 s, or in an arena the ladder's.",
  }),
  format: setting(z.enum(FORMAT_NAMES, `The format is one of ${FORMAT_NAMES.join(", ")}.`), {
    kind: "choice",
    flag: "--format <format>",
    label: "Format",
    about: `Who meets whom: ${FORMAT_NAMES.join(", ")}. Default round-robin.`,
    choices: Object.fromEntries(FORMAT_NAMES.map((name, at) => [at === 0 ? "" : name, name])),
  }),
  rounds: setting(z.int(ROUNDS_RULE).min(1).max(MAX_ROUNDS), {
    kind: "number",
    flag: "--rounds <n>",
    label: "Rounds of a Swiss",
    about: "The rounds of a Swiss: fewer than there are bots. Default log2 of the bots, rounded up, plus 2.",
  }),
  playoff: setting(z.int(PLAYOFF_RULE).min(2), {
    kind: "number",
    flag: "--playoff <n>",
    label: "Bots in a playoff",
    about: "After a round-robin or a Swiss, so many of the best play a knockout.",
  }),
  gauntlet: setting(z.boolean(), {
    kind: "switch",
    flag: "--gauntlet",
    label: "Gauntlet",
    about: "The first bot plays each of the others, who do not meet.",
  }),
  sprt: setting(
    z.tuple([z.number(SPRT_RULE), z.number(SPRT_RULE)], SPRT_RULE).refine(([elo0, elo1]) => elo0 < elo1, SPRT_RULE),
    {
      kind: "bounds",
      flag: "--sprt <elo0,elo1>",
      label: "SPRT bounds, such as 0,20",
      about: "Plays two bots until it is known whether the first leads by the upper Elo bound or only by the lower.",
    },
  ),
  onDown: setting(z.enum(["stop", "skip", "forfeit"], "For a bot that is down, choose stop, skip or forfeit."), {
    kind: "choice",
    flag: "--on-down <what>",
    label: "If a bot is down",
    about: "What becomes of a bot that is down. Default stop.",
    choices: { stop: "Do not start", skip: "Go on without it", forfeit: "It loses its games" },
  }),
  retries: setting(z.int(RETRIES_RULE).min(0).max(MAX_RETRIES), {
    kind: "number",
    flag: "--retries <n>",
    label: "Retries for a stone",
    about: "How often a bot is asked again after an illegal move or an invalid reply. Default 0. More is never rated.",
  }),
  wakeMs: setting(z.int(WAKE_RULE).min(1).max(MAX_DURATION_MS), {
    kind: "duration",
    flag: "--wake-time <duration>",
    label: "Time to wake (ms)",
    about: "How long a bot may take to answer its practice request. Default 60 s.",
  }),
  seed: setting(z.union([z.string().max(100, SEED_RULE), z.number()], SEED_RULE), {
    kind: "text",
    flag: "--seed <seed>",
    label: "Seed of the openings",
    about: "Decides the openings. By default one is drawn, and stored.",
  }),
  anchor: setting(z.string(ANCHOR_RULE).regex(/^[^=]{1,100}= *-?\d{1,5}(\.\d+)? *$/, ANCHOR_RULE), {
    kind: "text",
    flag: "--anchor <name=rating>",
    label: "Anchor, such as greedy=1500",
    about: "Pins one bot's rating, as in greedy=1500. By default the ratings average 1500.",
  }),
});

export type TournamentSettings = z.infer<typeof settingsSchema>;
export type SettingName = keyof TournamentSettings;

export const SETTING_FIELDS = Object.entries(settingsSchema.shape).map(
  ([name, schema]) => [name as SettingName, fields.get(schema) as SettingField] as const,
);

/** Reads a setting's value from typed text. A bad number becomes NaN, which the schema then refuses. */
export function readSetting({ kind }: SettingField, text: string): unknown {
  const numberIn = (part: string): number => (part.trim() === "" ? Number.NaN : Number(part));
  if (kind === "bounds") return text.split(",").map(numberIn);
  return kind === "number" || kind === "duration" ? numberIn(text) : text;
}

/** A tournament's settings with defaults filled in. It is stored as JSON, so it is part of the database's format. */
export interface Plan {
  name?: string | undefined;
  format: FormatName;
  /** The rounds of a Swiss, if they were given. The default depends on how many bots enter. */
  rounds?: number | undefined;
  /** How many of the best go on to a knockout. */
  playoff?: number | undefined;
  /** The ids of the bots' versions, in the order given. */
  entrants: number[];
  /** Entrants that a resumed run left out. Their games still count, and they play no more. */
  withdrawn: number[];
  /** Entrants that had been replaced already at the start. They go by names such as `alpha@1`. */
  oldVersions?: number[] | undefined;
  anchor?: { name: string; rating: number } | undefined;
  /** Null for an SPRT without a limit. */
  gamesPerPairing: number | null;
  sprt?: TournamentSettings["sprt"];
  /** A mode, or the cells of each opening. */
  openings: "none" | "random" | "balanced" | number[][];
  seed: string;
  wakeMs?: number | undefined;
  /** Absent for none. */
  retries?: number | undefined;
  onDown: NonNullable<TournamentSettings["onDown"]>;
}
