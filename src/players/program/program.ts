import { createHash } from "node:crypto";
import { accessSync, constants, readdirSync, readFileSync, statSync } from "node:fs";
import { delimiter, dirname, extname, join, parse, relative, resolve } from "node:path";
import { split } from "shlex";
import { InputError } from "../../support/errors.js";
import { type Language, languageOf, PYTHON } from "./languages.js";
import { MAX_FILES } from "./limits.js";

export interface ProgramDetails {
  /** A source file, an executable, or a folder with a `bot.*` or `main.*`. */
  path?: string | undefined;
  /** A command's words, or a line that is split as a shell would. No shell runs it. */
  command?: string | readonly string[] | undefined;
  /** Whether `path` is a Kaggle agent's file. */
  kaggle?: boolean | undefined;
  /** Whether `path` is someone else's code, which must run in the sandbox. */
  handIn?: boolean | undefined;
  /** What is already known to keep it from playing. */
  problem?: string | undefined;
}

export interface Source {
  language: Language;
  entry: string;
  /** The folder that holds the entry. */
  root: string;
  files: string[];
  /** The file or the folder that was named. */
  path: string;
}

/** What to run: a source, a command, or nothing, since a hand-in has a problem. */
export type Program = { fingerprint: string; kaggle: boolean; handIn: boolean } & (
  | { source: Source }
  | { command: string[] }
  | { problem: string }
);

const ENTRY = /^(bot|main)\.\w+$/i;
const IMPORT_LINE = /^.*\b(import|from|include|require|mod)\b.*$/gm;

export function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

export const isClutter = (name: string): boolean => /^(\.|__pycache__$|__MACOSX$|node_modules$)/.test(name);

/** Links are not followed, so that a hand-in cannot make the referee read another's files. */
function filesIn(folder: string, found: string[] = []): string[] {
  for (const item of readdirSync(folder, { withFileTypes: true })) {
    if (isClutter(item.name)) continue;
    if (item.isDirectory()) filesIn(join(folder, item.name), found);
    else if (item.isFile() && found.push(join(folder, item.name)) > MAX_FILES)
      throw new InputError(`the folder has over ${MAX_FILES} files`);
  }
  return found;
}

/** A file, the files that it imports by their names, and for a `bot.*` or `main.*` those that are linked with it. */
function filesUsedBy(entry: string, language: Language): string[] {
  const files = new Set([entry]);
  if (language.linksSources && ENTRY.test(parse(entry).base)) {
    for (const file of readdirSync(dirname(entry)).map((name) => join(dirname(entry), name))) {
      const isPart = languageOf(file) === language && isFile(file) && !/\bmain\s*\(/.test(readFileSync(file, "utf8"));
      if (isPart) files.add(file);
    }
  }
  for (const file of files) {
    const text = readFileSync(file, "utf8");
    const imports = language.name === "Java" ? text : (text.match(IMPORT_LINE) ?? []).join(" ");
    for (const word of new Set(imports.match(/[\p{L}\p{N}_./-]+/gu))) {
      const stems = [word, word.replace(/\.m?js$/, ""), word.replaceAll(".", "/"), `${word}/index`];
      const names = [word, ...stems.flatMap((stem) => language.extensions.map((extension) => stem + extension))];
      for (const path of names.map((name) => join(dirname(file), name)))
        if ((languageOf(path) || /\.h(pp)?$/.test(path)) && isFile(path)) files.add(path);
    }
  }
  return [...files];
}

function sourceAt(path: string, handIn: boolean): Source | undefined {
  if (isFile(path)) {
    const language = languageOf(path);
    return (
      language && {
        language,
        entry: path,
        root: dirname(path),
        path,
        files: handIn ? [path] : filesUsedBy(path, language),
      }
    );
  }
  const files = filesIn(path);
  const entries = files.filter((file) => ENTRY.test(relative(path, file)) && languageOf(file));
  const bots = entries.filter((file) => /^bot$/i.test(parse(file).name));
  // A main.* is the entry of a program that has a bot.* as one of its parts.
  const [entry, rival] = entries.length > bots.length ? entries.filter((file) => !bots.includes(file)) : bots;
  if (!entry) throw new InputError("the folder has no source file called bot.* or main.*");
  if (rival) throw new InputError(`the folder has both ${parse(entry).base} and ${parse(rival).base}`);
  return { language: languageOf(entry) as Language, entry, root: path, path, files };
}

/** It does not depend on where the files are, so a folder of hand-ins can be moved. */
function fingerprintOf(words: readonly string[], files: string[]): string {
  const hash = createHash("sha256").update(JSON.stringify(words));
  for (const file of files.toSorted()) hash.update(createHash("sha256").update(readFileSync(file)).digest());
  return hash.digest("hex").slice(0, 16);
}

function wordsOf(command: string | readonly string[]): string[] {
  try {
    if (typeof command !== "string") return [...command];
    return split(process.platform === "win32" ? command.replaceAll("\\", "\\\\") : command);
  } catch {
    throw new InputError("its command has a quote that is never closed");
  }
}

function read({ path, command, kaggle = false, handIn = false, problem }: ProgramDetails): Program {
  if (problem) throw new InputError(problem);
  if (command !== undefined) {
    const words = wordsOf(command);
    if (!words[0]) throw new InputError("its command is empty");
    if (handIn || kaggle) throw new InputError("a hand-in or a Kaggle agent needs a path, not a command");
    const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, words[0]));
    const files = [...words.filter(isFile), ...(isFile(words[0]) ? [] : onPath.filter(isFile).slice(0, 1))];
    const used = files.flatMap((file) => sourceAt(resolve(file), false)?.files ?? file);
    return { command: words, kaggle, handIn, fingerprint: fingerprintOf(words, used) };
  }
  const full = resolve(path ?? "");
  const source = sourceAt(full, handIn);
  if (kaggle && source?.language !== PYTHON) throw new InputError("a Kaggle agent must be a .py file");
  if (source) return { source, kaggle, handIn, fingerprint: fingerprintOf([String(kaggle)], source.files) };
  if (handIn) throw new InputError(`${extname(full) || "it"} is no kind of source file that c4arena runs`);
  accessSync(full, constants.X_OK);
  return { command: [full], kaggle, handIn, fingerprint: fingerprintOf([], [full]) };
}

/** Finds a program's files, or says what is wrong with them. A bad hand-in is a program too, and will be down. */
export function readProgram(details: ProgramDetails): Program | string {
  try {
    return read(details);
  } catch (error) {
    const { code, syscall, message } = error as NodeJS.ErrnoException;
    const problem =
      code === "ENOENT"
        ? `there is no file ${details.path}`
        : syscall === "access"
          ? `${details.path} is neither an executable (chmod +x) nor a source file in Python, JavaScript, TypeScript, Java, Go, C, C++ or Rust`
          : message;
    return details.handIn ? { problem, kaggle: false, handIn: true, fingerprint: "none" } : problem;
  }
}
