import { basename, dirname, extname, join } from "node:path";

/** A program's files as its processes see them, and the tool that its language needs. */
export interface Layout {
  tool: string;
  root: string;
  entry: string;
  sources: string[];
  /** The folder for what the compiler makes. */
  out: string;
  /** The entry's text. */
  text: string;
  memoryMib: number | undefined;
}

export interface Language {
  name: string;
  extensions: string[];
  /** The commands that may be the tool. The first that works is used. */
  tools: string[];
  /** Arguments that make the tool answer. With `locate`, the answer says where it is installed. */
  probe: string[];
  /** The tool's real path, and then what else of its installation a sandbox must show. */
  locate?(answer: string): string[];
  /** Whether the compiler must be given every source file. */
  linksSources?: boolean;
  compile?(layout: Layout): string[];
  run(layout: Layout): string[];
}

const binary = ({ out }: Layout): string => join(out, process.platform === "win32" ? "bot.exe" : "bot");
const native = (layout: Layout): string[] => [binary(layout)];
const installedIn = (home: string, tool: string): string[] => [join(home, "bin", tool), home];

const node = { tools: [process.execPath], probe: ["--version"], locate: () => [process.execPath] };

const cFamily = (name: string, extensions: string[], tools: string[], flags: string[]): Language => ({
  name,
  extensions,
  tools,
  probe: ["--version"],
  linksSources: true,
  compile: (at) => [at.tool, "-O2", "-pthread", "-o", binary(at), ...flags, ...at.sources, "-lm"],
  run: native,
});

export const PYTHON: Language = {
  name: "Python",
  extensions: [".py"],
  tools: process.platform === "win32" ? ["py", "python"] : ["python3"],
  probe: ["-c", "import sys; print(sys.executable, sys.prefix, sys.base_prefix, sep='\\n')"],
  locate(answer) {
    const [tool, ...prefixes] = answer.split(/\r?\n/);
    return [tool, ...prefixes.flatMap((at) => ["bin", "lib", "lib64", "pyvenv.cfg"].map((part) => join(at, part)))];
  },
  run: ({ tool, entry }) => [tool, "-B", entry],
};

export const TYPESCRIPT: Language = {
  name: "TypeScript",
  extensions: [".ts", ".mts"],
  ...node,
  run: ({ tool, out, entry }) => [tool, join(out, "start.mjs"), entry],
};

const LANGUAGES: Language[] = [
  PYTHON,
  TYPESCRIPT,
  { name: "JavaScript", extensions: [".js", ".mjs", ".cjs"], ...node, run: ({ tool, entry }) => [tool, entry] },
  {
    name: "Java",
    extensions: [".java"],
    tools: ["javac"],
    probe: ["-J-XshowSettings:properties", "-version"],
    locate: (answer) => installedIn(/java\.home = (.*)/.exec(answer)?.[1].trim() ?? "", "javac"),
    compile: ({ tool, out, root, sources }) => [
      ...[tool, "-J-Xmx512m", "-J-XX:+UseSerialGC", "-encoding", "UTF-8", "-proc:none"],
      ...["-d", out, "-sourcepath", root, ...sources],
    ],
    run: ({ tool, out, entry, text, memoryMib }) => [
      join(tool, "../java"),
      "-XX:+UseSerialGC",
      ...(memoryMib ? [`-Xmx${Math.floor(0.75 * memoryMib)}m`, "-Xms16m"] : []),
      ...[
        "-cp",
        out,
        [/^\s*package\s+([\w.]+)/m.exec(text)?.[1] ?? [], basename(entry, extname(entry))].flat().join("."),
      ],
    ],
  },
  {
    name: "Go",
    extensions: [".go"],
    tools: ["go"],
    probe: ["env", "GOROOT"],
    locate: (answer) => installedIn(answer, "go"),
    linksSources: true,
    compile: (at) => [
      ...[at.tool, "build", "-o", binary(at)],
      ...at.sources.filter((file) => dirname(file) === dirname(at.entry) && !file.endsWith("_test.go")),
    ],
    run: native,
  },
  cFamily("C", [".c"], ["cc", "gcc", "clang"], ["-x", "c"]),
  cFamily("C++", [".cpp", ".cc", ".cxx"], ["c++", "g++", "clang++"], ["-std=c++20", "-x", "c++"]),
  {
    name: "Rust",
    extensions: [".rs"],
    tools: ["rustc"],
    probe: ["--print", "sysroot"],
    locate: (answer) => installedIn(answer, "rustc"),
    compile: (at) => [at.tool, "-O", "--edition=2021", "--crate-name=bot", "-o", binary(at), at.entry],
    run: native,
  },
];

export const languageOf = (path: string): Language | undefined =>
  LANGUAGES.find(({ extensions }) => extensions.includes(extname(path).toLowerCase()));
