#!/usr/bin/env node
import { Command, CommanderError } from "commander";
import { storageFault } from "../store/errors.js";
import { packageVersion } from "../support/package-path.js";
import { printable } from "./terminal.js";

const COMMANDS = [
  "tournament",
  "play",
  "check",
  "init",
  "bot",
  "serve",
  "worker",
  "submit",
  "connect",
  "invite",
  "enter",
  "download",
  "export",
  "convert",
  "analyse",
  "solve",
  "admin-token",
  "backup",
  "copy",
];

/** Errors are told apart by name, because one that crossed a thread has lost its class. Only a bug shows a stack. */
function describe(error: Error): string {
  if (["InputError", "UsageError", "ApiError"].includes(error.name) || "syscall" in error) return error.message;
  return storageFault(error) ?? error.stack ?? error.message;
}

function exitCodeOf(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
  if (!(error instanceof Error)) throw error;
  const lines = describe(error).split("\n");
  process.stderr.write(`error: ${lines.map(printable).join("\n")}\n`);
  return error.name === "UsageError" ? 2 : 1;
}

// A reader that has seen enough, such as `head`, is no failure.
process.stdout.on("error", (error: NodeJS.ErrnoException) =>
  process.exit(error.code === "EPIPE" ? 0 : exitCodeOf(error)),
);

// Progress or a log that cannot be written, as on a full disk, must not stop the games.
process.stderr.on("error", () => {});

const program = new Command("c4arena")
  .description("A Connect Four bot arena")
  .version(packageVersion())
  .showHelpAfterError("Add --help to see the options and an example.")
  .addHelpText("after", "\nExample:\n  c4arena tournament mine=http://127.0.0.1:8000 greedy minimax")
  .exitOverride();

try {
  const asked = process.argv[2] === "help" ? process.argv[3] : process.argv[2];
  const modules = (COMMANDS.includes(asked) ? [asked] : COMMANDS).map((name) => import(`./commands/${name}.js`));
  for (const { register } of await Promise.all(modules)) await register(program, modules.length === 1);
  await program.parseAsync();
} catch (error) {
  process.exitCode = exitCodeOf(error);
}
