import { type Command, InvalidArgumentError, Option } from "commander";
import { MIB, type ProgramOptions } from "../players/program/limits.js";
import { wholeNumber } from "./options.js";

export interface ProgramFlags {
  jobs?: number;
  memory?: number;
  trustBots?: boolean;
}

export const PROGRAM_HELP =
  'A program is a bot too: ./bot.py, name=./bot.cpp, "name=run:./engine --depth 6" or name=kaggle+./agent.py.';

/** Reads `512M`, `512MiB` or `1.5GB` as bytes. All units count in 1024s. */
function memorySize(text: string): number {
  const match = /^(\d+(?:\.\d+)?) ?([mg])(i?b)?$/.exec(text.trim().toLowerCase());
  const mib = match ? Number(match[1]) * (match[2] === "g" ? 1024 : 1) : 0;
  if (mib < 16 || mib > MIB) throw new InvalidArgumentError("Give from 16MiB to 1024GiB, with the unit.");
  return Math.round(mib) * MIB;
}

export const memoryOption = (fallback: string): Option =>
  new Option("--memory <size>", `the most memory for a program, such as 512MiB (default: ${fallback})`).argParser(
    memorySize,
  );

export const addProgramOptions = (command: Command): Command =>
  command
    .option("--jobs <n>", "programs that think at once (default: the cores)", wholeNumber(1, 1024))
    .addOption(memoryOption("1GiB for hand-ins"));

export const programOptionsOf = ({ jobs, memory, trustBots }: ProgramFlags): ProgramOptions => ({
  jobs,
  memoryBytes: memory,
  trustBots,
});
