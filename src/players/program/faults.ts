import { defineFaults, Fault } from "../../referee/faults.js";

export const programFault = defineFaults({
  unreachable: {
    "bad-hand-in": "Hand in one source file, or a folder with one bot.* or main.* in it.",
    "no-compiler": "Install it, and put it on the PATH.",
    "compile-error": "Mend the error that the compiler reports.",
    "cannot-start": "Check the program's path, that it is executable (chmod +x), and the #! line of a script.",
    exited: "Read its log for the error. It must answer line after line until its stdin ends.",
    "out-of-memory": "Use less memory, or raise --memory.",
    "too-many-processes": "Start fewer processes, and wait for those that end.",
  },
  timeout: {
    unflushed: "End each reply with a newline and flush stdout: print(reply, flush=True), fflush(stdout) or std::endl.",
    "only-http":
      "When C4ARENA_STDIO is 1, read requests from stdin and answer on stdout, as the starters do. Or start the server yourself, and give its URL.",
    silent:
      "Read one line from stdin, answer on stdout with one line of JSON whose first character is {, and flush it. If the program only serves HTTP, start it yourself and give its URL.",
  },
  "invalid-reply": {
    "bare-number":
      'Wrap it in an object, such as {"column":3}. A line that does not start with { only goes to the log.',
    "answered-end":
      'Answer only requests whose type is "move". After an end notice, print nothing and read the next line.',
    "not-json": "Write the whole reply on one line, with a JSON encoder. Print anything else to stderr.",
  },
});

/** The same fault with a closer cause and fix, if the program's last lines show them. */
export function explainedBy(lastLines: string | undefined, fault: Fault): Fault {
  const hasCrashed = fault.code === "exited" || fault.code === "crashed";
  if (!hasCrashed || !lastLines?.includes("No module named 'kaggle_environments'")) return fault;
  return new Fault(
    fault.termination,
    fault.code,
    "The file imports kaggle_environments, which is not installed here.",
    "Take out that import and the lines that use it, such as make(), evaluate() and env.run(): an agent needs only its two arguments. Or install it, with pip install kaggle-environments.",
  );
}
