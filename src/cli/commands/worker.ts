import type { Command } from "commander";
import { MAX_IN_PLAY } from "../../scheduler/batch.js";
import { fromEnvironment } from "../environment.js";
import { interruption } from "../interrupt.js";
import { createLog } from "../log.js";
import { databaseOption, logLevelOption, requireDatabase, wholeNumber } from "../options.js";

const HELP = `
Start any number, on any machines that reach the database and the bots. They take their settings from
c4arena serve. Each option is also a variable: C4ARENA_DATABASE keeps the password out of the process list.

Example:
  c4arena worker --database postgres://arena@db.example/arena`;

interface Flags {
  database?: string;
  concurrency: number;
  logLevel: string;
}

async function run({ concurrency, logLevel, ...flags }: Flags): Promise<void> {
  const url = requireDatabase(flags);
  const signal = interruption();
  const [{ work }, { describeDatabase }, log] = await Promise.all([
    import("../../cluster/worker.js"),
    import("../../store/postgres/connect.js"),
    createLog(logLevel),
  ]);
  const database = describeDatabase(url);
  signal.addEventListener("abort", () =>
    log.info("Stopping. Games in play go back to the arena, and nobody forfeits."),
  );
  await work({
    url,
    concurrency,
    log,
    signal,
    onJoined: () => process.stdout.write(`The worker has joined the arena in ${database}.\n`),
  });
}

export function register(program: Command): void {
  const command = program
    .command("worker")
    .description("play and analyse the games of an arena in PostgreSQL")
    .addOption(databaseOption("the database that c4arena serve uses"))
    .option("--concurrency <n>", "the most games that it plays at once", wholeNumber(1, 10_000), MAX_IN_PLAY)
    .addOption(logLevelOption());
  fromEnvironment(command).addHelpText("after", HELP).action(run);
}
