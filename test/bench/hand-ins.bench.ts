// A class's round-robin in the sandbox. Arguments: [BOTS], from 10 to 24, and [RULES], such as the quicker 4x4,connect3.
import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { processesWith, pythonBot, THINKERS, writeFiles } from "../support/programs.js";
import { newFolder, timeNode } from "./processes.js";

const count = Number(process.argv[2] ?? 24);
const rules = process.argv[3] ?? "7x6";
const mark = randomUUID();
const outside = join(writeFiles(newFolder(), { "notes.txt": "a test file" }), "notes.txt");
const inGame = (code) => pythonBot(`if not r["practice"]: ${code}`);

/** Each misbehaving hand-in, and how its games must end: by this fault, or with no forfeit. */
const BAD = {
  "uncompiled.cpp": ["int main() { return x; }", "compile-error"],
  "crashes.py": [inGame("os.abort()"), "exited"],
  "loops.py": [inGame("any(False for _ in iter(int, 1))"), "timeout"],
  "allocates.py": [inGame('held = b"x" * (2 << 30)'), "exited|out-of-memory|timeout"],
  "reads.py": [inGame(`open("${outside}")`), "exited"],
  "children.py": [pythonBot("pass", `[subprocess.Popen(["sh", "-c", "sleep 999; :", "${mark}"]) for _ in range(3)]`)],
  "floods.py": [inGame('print("x" * 300000, file=sys.stderr)')],
  "spins.py": [pythonBot("pass", `subprocess.Popen(["sh", "-c", "while :; do :; done", "${mark}"])`)],
};
const good = Array.from({ length: count - Object.keys(BAD).length }, (_, at) => {
  const [extension, source] = Object.entries(THINKERS)[at % 4];
  const thinks = at < count / 2;
  return [`${thinks ? "thinks" : "quick"}-${at}.${extension}`, source(thinks ? 160 : 0)];
});
const files = Object.fromEntries([...good, ...Object.entries(BAD).map(([name, [text]]) => [name, text])]);

// The library is used, since a run that skips a bot ends the command with status 1.
const script = `import { readHandIns, runTournament } from "c4arena";
const [folder, out] = process.argv.slice(1);
const terms = { rules: "${rules}", openings: "none", games: 2, moveMs: 200, bankMs: 0, memoryBytes: 256 * 2 ** 20 };
console.log(JSON.stringify(await runTournament({ bots: readHandIns(folder), out, ...terms, onDown: "skip", analysisMs: 0 })));`;
const run = await timeNode(["--input-type=module", "-e", script, writeFiles(newFolder(), files), newFolder()]);
const { games, forfeits, down } = JSON.parse(run.stdout);

const expected = Object.entries(BAD).flatMap(([file, [, codes]]) => (codes ? [[file.split(".")[0], codes]] : []));
const isExpected = ({ name, evidence }) => expected.some(([bad, codes]) => bad === name && evidence.code.match(codes));
const faults = [...down, ...forfeits];
for (const fault of faults)
  console.log(
    `${fault.name}: ${fault.count ?? "down"}, ${fault.evidence.code}${isExpected(fault) ? "" : " (UNEXPECTED)"}`,
  );
const left = processesWith(mark).length;
const allCaught = expected.every(([bad]) => faults.some(({ name }) => name === bad));
const passed = games === (count - 1) * (count - 2) && faults.every(isExpected) && allCaught && left === 0;
console.log(
  `${count} hand-ins, ${games} games in ${run.seconds.toFixed(0)} s, ${left} processes left: ${passed ? "pass" : "MISS"}`,
);
process.exitCode = passed ? 0 : 1;
