import { type Command, InvalidArgumentError } from "commander";
import { ARENA_LIMITS } from "../../../protocol/arena-limits.js";
import { UsageError } from "../../support/errors.js";
import { fromEnvironment, readVariable } from "../environment.js";
import {
  databaseOption,
  dataOption,
  durationOption,
  logLevelOption,
  port,
  wakeTimeOption,
  wholeNumber,
} from "../options.js";
import type { ServeFlags } from "../serve/run.js";

const DEFAULT_PORT = 4000;
const SHORTEST_LEASE_MS = 1000;
const WEAKEST_TOKEN = { characters: 16, different: 6 };

const HELP = `
Each option is also a variable: --move-time is C4ARENA_MOVE_TIME, and --no-ladder is C4ARENA_NO_LADDER=1
or C4ARENA_LADDER=0. PORT is honoured too. C4ARENA_ADMIN_TOKEN sets the admin token; see also: c4arena admin-token

Examples:
  c4arena serve
  c4arena serve --host 0.0.0.0 --allow-bots 192.168.0.0/16
  c4arena serve --data week-1
  c4arena serve --database postgres://arena@db.example/arena`;

const ranges = (text: string, earlier: string[] = []): string[] => [
  ...earlier,
  ...text.split(/[\s,]+/).filter(Boolean),
];

/** An unset shell variable must not leave an arena open that was meant to be closed. */
function invitationCode(text: string): string {
  if (!text.trim()) throw new InvalidArgumentError("Give a code. To take bots from anyone, leave the option out.");
  return text;
}

function strongToken(text: string): string {
  const token = text.trim();
  const { characters, different } = WEAKEST_TOKEN;
  if (token.length >= characters && new Set(token).size >= different) return token;
  throw new UsageError(
    `It is easy to guess: a token needs at least ${characters} characters, ${different} of them different. ` +
      "Make one with: openssl rand -hex 24. Or unset the variable, and run: c4arena admin-token",
  );
}

export function register(program: Command): void {
  const command = program
    .command("serve")
    .description("run an arena: ladder, tournaments, API and pages")
    .option("--port <port>", `the port; 0 picks a free one (default: ${DEFAULT_PORT})`, port)
    .option("--host <host>", "the address to listen on; 0.0.0.0 is every one", "127.0.0.1")
    .addOption(dataOption())
    .addOption(databaseOption("keep everything in PostgreSQL instead of a folder; see also: c4arena worker"))
    .option("--allow-bots <cidr>", "non-public addresses that anyone may submit bots at; repeatable", ranges)
    .option("--no-ladder", "play only tournaments")
    .option("--no-analysis", "do not analyse games in the background")
    .addOption(durationOption("--move-time <duration>", "the ladder's free time for each reply (default: 1s)"))
    .addOption(durationOption("--bank <duration>", "the ladder's reserve for each game (default: 2s)"))
    .addOption(wakeTimeOption())
    .option(
      "--games-per-day <n>",
      `the cap on ladders, and again on owners' tournaments (default: ${ARENA_LIMITS.gamesPerDay})`,
      wholeNumber(0, 1e9),
    )
    .option(
      "--max-bots <n>",
      `the most bots that are not retired (default: ${ARENA_LIMITS.bots})`,
      wholeNumber(1, 100_000),
    )
    .option("--title <text>", "the arena's name on its pages, until the admin changes it")
    .option("--welcome <text>", "a few lines for its home page, until the admin changes them")
    .option("--invitation <code>", "take bots only with this code, until the admin changes it", invitationCode)
    .option("--trust-proxy", "believe the X-Forwarded-For, -Proto and -Host of one proxy in front")
    .addOption(
      durationOption("--lease <duration>", "with --database: how long a silent worker keeps its games (default: 15s)"),
    )
    .addOption(logLevelOption())
    .addHelpText("after", HELP);
  fromEnvironment(command).action(async (flags: ServeFlags) => {
    if ((flags.lease ?? Infinity) < SHORTEST_LEASE_MS) throw new UsageError("Give a --lease of at least 1s.");
    const chosen = flags.port ?? readVariable("PORT", port) ?? DEFAULT_PORT;
    const adminToken = readVariable("C4ARENA_ADMIN_TOKEN", strongToken);
    await (await import("../serve/run.js")).runArena({ ...flags, adminToken, host: flags.host || "127.0.0.1" }, chosen);
  });
}
