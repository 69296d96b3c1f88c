import { execFile } from "node:child_process";
import { copyFile, mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname, extname, join, parse, relative } from "node:path";
import { promisify } from "node:util";
import { Fault } from "../../referee/faults.js";
import { memoize } from "../../support/memoize.js";
import { programFault } from "./faults.js";
import { type Language, type Layout, languageOf, TYPESCRIPT } from "./languages.js";
import { BUILD, MIB, SCRATCH_BYTES } from "./limits.js";
import type { Log } from "./log.js";
import { type Launch, ProcessGroup } from "./process-group.js";
import type { Source } from "./program.js";
import { KAGGLE_RUNNER, TYPESCRIPT_RUNNER } from "./runners.js";

export interface BuildOptions {
  kaggle: boolean;
  sandboxed: boolean;
  memoryBytes: number | undefined;
  /** An empty folder. */
  out: string;
  log: Log;
  signal: AbortSignal;
}

const BYTE_ORDER_MARK = /^\ufeff/;

/** The tool's path, and then the rest of its installation. A version manager's shim would not work in a sandbox. */
const findTool = memoize(
  async ({ tools, probe, locate }: Language): Promise<string[] | undefined> => {
    for (const tool of tools) {
      const said = await promisify(execFile)(tool, probe).catch(() => undefined);
      if (said) return locate?.((said.stdout + (probe.includes("-version") ? said.stderr : "")).trim()) ?? [tool];
    }
    return undefined;
  },
  ({ name }) => name,
);

function compileError(output: string): Fault {
  const lines = output.split("\n").filter((line) => line.trim() && !line.startsWith("#"));
  const first = lines.find((line) => /error|undefined/i.test(line)) ?? lines[0] ?? "the compiler was stopped";
  return programFault("compile-error", `It does not compile: ${first.replace(/\p{Cc}/gu, " ").slice(0, 300)}`);
}

async function compile(launch: Launch, { log, signal }: BuildOptions): Promise<Fault | undefined> {
  signal.throwIfAborted();
  const group = new ProcessGroup(launch);
  const kill = (): void => group.kill();
  const timer = setTimeout(kill, BUILD.ms);
  signal.addEventListener("abort", kill);
  let output = "";
  for (const stream of [group.child.stdout, group.child.stderr]) {
    stream.setEncoding("utf8").on("data", (text: string) => {
      if (output.length < MIB) output += text;
    });
  }
  group.child.stdin.end();
  const ending = await group.ended;
  clearTimeout(timer);
  signal.removeEventListener("abort", kill);
  if (group.child.exitCode === 0) return undefined;
  log.write(output);
  return compileError(output || ending.cause);
}

/** Removes the types. None of the program's code runs, so this needs no sandbox. */
async function stripTypes(files: string[], seen: (file: string) => string, { out, log }: BuildOptions) {
  const { transform } = await import("sucrase");
  const sources: Record<string, string> = {};
  try {
    for (const filePath of files) {
      const options = { transforms: ["typescript" as const], disableESTransforms: true, filePath };
      sources[seen(filePath)] = transform(await readFile(filePath, "utf8"), options).code;
    }
  } catch (error) {
    log.write(`${(error as Error).message}\n`);
    return compileError((error as Error).message);
  }
  const written = { ...TYPESCRIPT_RUNNER, "sources.json": JSON.stringify(sources) };
  for (const [name, text] of Object.entries(written)) await writeFile(join(out, name), text);
  return undefined;
}

/**
 * javac refuses a byte order mark, and wants a public class in a file of its name, but a hand-in is named after its
 * author. Writes mended copies of such files into `folder`, and returns each one's path in it.
 */
async function copiesForJavac({ entry, root }: Source, files: string[], entryText: string, folder: string) {
  const mainClass = /^(?:public\s+)(?:final\s+)?class\s+([\w$]+)/m.exec(entryText)?.[1] ?? parse(entry).name;
  const copies = new Map<string, string>();
  for (const file of files) {
    const text = await readFile(file, "utf8");
    const original = relative(root, file);
    const copy = file === entry ? `${mainClass}.java` : original;
    if (copy.startsWith("..") || (copy === original && !BYTE_ORDER_MARK.test(text))) continue;
    await mkdir(dirname(join(folder, copy)), { recursive: true });
    await writeFile(join(folder, copy), text.replace(BYTE_ORDER_MARK, ""));
    copies.set(file, copy);
  }
  return copies;
}

/** Go takes only names that end in a lower-case `.go`. Copies the files under such names, and returns those. */
async function copiesForGo(files: string[], folder: string): Promise<string[]> {
  await mkdir(folder);
  const names = files.map((file) => `${parse(file).name}.go`);
  await Promise.all(files.map((file, at) => copyFile(file, join(folder, names[at]))));
  return names;
}

const hasCapitals = (file: string): boolean => /[A-Z]/.test(extname(file));

/** Node refuses an ES module called `BOT.JS`, but the loader for TypeScript takes any name. */
const needsLoader = ({ language, entry }: Source, text: string): boolean =>
  language.name === "JavaScript" && hasCapitals(entry) && (/\.mjs$/i.test(entry) || /^(import|export)\b/m.test(text));

/** Compiles a source if its language needs that, and says how to start it. */
export async function build(source: Source, options: BuildOptions): Promise<Launch | Fault> {
  const { language, root, path } = source;
  const { sandboxed, memoryBytes, kaggle } = options;
  const runtime = await findTool(language);
  if (!runtime)
    return programFault("no-compiler", `${language.name} needs ${language.tools[0]}, which is not installed.`);
  const text = (await readFile(source.entry, "utf8")).replace(BYTE_ORDER_MARK, "");
  const [made, out] = [options.out, sandboxed ? "/build" : options.out];
  const seen = (file: string): string => (sandboxed ? join("/bot", relative(root, file)) : file);
  const files = source.files.filter((file) => languageOf(file) === language);
  const layout: Layout = {
    tool: runtime[0],
    root: seen(root),
    entry: seen(source.entry),
    sources: (language.linksSources ? files : [source.entry]).map(seen),
    out,
    text,
    memoryMib: memoryBytes && memoryBytes / MIB,
  };

  if (language.name === "Java") {
    const copies = await copiesForJavac(source, files, text, join(made, "source"));
    const inBuild = (copy: string): string => join(out, "source", copy);
    const entry = copies.get(source.entry);
    if (entry) layout.entry = inBuild(entry);
    layout.sources = [...new Set([layout.entry, ...[...copies.values()].map(inBuild)])];
  }

  if (language.name === "Go" && files.some(hasCapitals)) {
    const own = files.filter((file) => dirname(file) === root);
    layout.sources = (await copiesForGo(own, join(made, "source"))).map((name) => join(out, "source", name));
    layout.entry = layout.sources[own.indexOf(source.entry)];
  }

  const launchOf = (words: string[], bind: string, scratchBytes: number, memory: number | undefined): Launch => {
    const mounts = ["--ro-bind", path, seen(path), bind, made, out, "--chdir", layout.root];
    return {
      words,
      cwd: root,
      memoryBytes: memory,
      sandbox: sandboxed ? { runtime, mounts, scratchBytes } : undefined,
    };
  };
  const words = language.compile?.(layout);
  const runsAs = needsLoader(source, text) ? TYPESCRIPT : language;
  const fault =
    runsAs === TYPESCRIPT
      ? await stripTypes(files, seen, options)
      : words &&
        (await compile(launchOf(words, "--bind", BUILD.scratchBytes, memoryBytes && BUILD.memoryBytes), options));
  if (fault instanceof Fault) return fault;
  const run = kaggle ? [layout.tool, "-B", "-c", KAGGLE_RUNNER, layout.entry] : runsAs.run(layout);
  return launchOf(run, "--ro-bind", SCRATCH_BYTES, memoryBytes);
}
