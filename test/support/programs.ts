import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** Writes files, given by their paths in the folder, and returns the folder. */
export function writeFiles(folder, files) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), String(text));
  }
  return folder;
}

/** A Python bot that runs `start` once and `turn` before each reply. Both are one line; `r` is the request. */
export const pythonBot = (turn = "pass", start = "pass") => `import json, os, socket, subprocess, sys, threading, time
${start}
for line in sys.stdin:
    r = json.loads(line)
    if r["type"] != "move": continue
    reply = r["legalMoves"][0]
    ${turn}
    print(json.dumps(reply), flush=True)
`;

/** Bots that play the first legal move, after keeping a core busy for this long. */
export const THINKERS = {
  py: (ms) =>
    pythonBot(`while time.monotonic() < (until := r.setdefault("until", time.monotonic() + ${ms / 1000})): pass`),
  js: (ms) => `require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => {
  for (const until = performance.now() + ${ms}; performance.now() < until; );
  console.log(JSON.stringify(JSON.parse(line).legalMoves[0]));
});`,
  cpp: (ms) => `#include <chrono>
#include <cstdio>
#include <cstring>
int main() {
  static char line[1 << 18];
  while (fgets(line, sizeof line, stdin)) {
    auto until = std::chrono::steady_clock::now() + std::chrono::milliseconds(${ms});
    while (std::chrono::steady_clock::now() < until) {}
    char *move = strstr(line, "legalMoves") + 13;
    printf("%.*s\\n", int(strchr(move, '}') - move + 1), move);
    fflush(stdout);
  }
}`,
  java: (ms) => `public class Bot {
  public static void main(String[] words) throws Exception {
    var in = new java.io.BufferedReader(new java.io.InputStreamReader(System.in));
    for (String line; (line = in.readLine()) != null; ) {
      for (long until = System.nanoTime() + ${ms}L * 1000000; System.nanoTime() < until; ) {}
      int at = line.indexOf("legalMoves") + 13;
      System.out.println(line.substring(at, line.indexOf('}', at) + 1));
    }
  }
}`,
};

/** The live processes that have this text in their command line. Linux only. */
export const processesWith = (text) =>
  readdirSync("/proc").filter((pid) => {
    try {
      return /^\d+$/.test(pid) && readFileSync(`/proc/${pid}/cmdline`, "utf8").includes(text);
    } catch {
      return false;
    }
  });
