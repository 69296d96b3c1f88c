import type { Command } from "commander";
import { DEFAULT_EXPORT_ANALYSIS_MS } from "../../../protocol/limits.js";
import { exportSite } from "../../server/export/index.js";
import { UsageError } from "../../support/errors.js";
import { counted } from "../../support/numbers.js";
import { databaseOption, durationOption } from "../options.js";
import { printable, printJson, tell } from "../terminal.js";

const HELP = `
The site opens from its files, and works on any static host. It holds no bot's URL, program, secret or log, and
nothing from a class list. Exporting again replaces it. The tournament or arena may be running.

Examples:
  c4arena export week-1 --out site
  c4arena export --database postgres://arena@db.example/arena --tournament ID --out site`;

interface Flags {
  out: string;
  tournament?: string;
  database?: string;
  analysisTime: number;
  json?: boolean;
}

async function run(folder: string | undefined, { analysisTime, json, ...flags }: Flags): Promise<void> {
  const database = flags.database ?? (folder ? undefined : process.env.C4ARENA_DATABASE);
  if (!folder && !database)
    throw new UsageError("Name a results folder or an arena's data folder, or give --database URL.");
  const site = await exportSite({ ...flags, folder, database, analysisMs: analysisTime });
  if (json) return printJson(site);
  const size = `${counted(site.games, "game")}, ${counted(site.files, "file")}, ${(site.bytes / 1e6).toFixed(1)} MB`;
  const lines = [
    `Exported ${site.name}: ${size}.`,
    site.hasOthers && `It is the newest of several tournaments here. Choose another with --tournament ID.`,
    site.status === "running" && "It has not finished. Export it again when it has.",
    site.unanalysed > 0 &&
      `The show has no turning point for ${counted(site.unanalysed, "game")}. A longer --analysis-time finds more.`,
    `Open ${site.index}, or copy the folder to a static host.`,
  ];
  for (const line of lines) if (line) tell(printable(line));
}

export function register(program: Command): void {
  const analysis = "the most time for the solver, on deciding games that it has not seen; 0 is off";
  program
    .command("export")
    .description("write a tournament's results, replays and show as a static site")
    .argument("[folder]", "a results folder, or an arena's data folder")
    .requiredOption("--out <site>", "a new folder, or that of an earlier export")
    .option("--tournament <id>", "which tournament (default: the newest)")
    .addOption(databaseOption("an arena's PostgreSQL database, in place of the folder"))
    .addOption(durationOption("--analysis-time <duration>", analysis, DEFAULT_EXPORT_ANALYSIS_MS))
    .option("--json", "print what was written as JSON")
    .addHelpText("after", HELP)
    .action(run);
}
