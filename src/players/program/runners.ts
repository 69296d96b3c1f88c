/** Runs the TypeScript that `build` has turned into JavaScript, under the files' own names so that imports work. */
export const TYPESCRIPT_RUNNER = {
  "start.mjs": `import { register } from "node:module";
import { pathToFileURL } from "node:url";
register("./hooks.mjs", import.meta.url);
process.argv.splice(1, 1);
await import(pathToFileURL(process.argv[1]));
`,
  "hooks.mjs": `import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
const sources = JSON.parse(readFileSync(new URL("sources.json", import.meta.url), "utf8"));
const sourceOf = (url) => (url.startsWith("file:") ? sources[fileURLToPath(url)] : undefined);
export function resolve(name, context, next) {
  const names = [name, name.replace(/js$/, "ts"), name + ".ts", name + "/index.ts"];
  const urls = /^(\\.|file:)/.test(name) ? names.map((each) => new URL(each, context.parentURL).href) : [];
  const url = urls.find((each) => sourceOf(each) !== undefined);
  return url ? { url, shortCircuit: true } : next(name, context);
}
export const load = (url, context, next) =>
  sourceOf(url) === undefined ? next(url, context) : { format: "module", source: sourceOf(url), shortCircuit: true };
`,
};

/** Asks the Kaggle runner to start its agent afresh. */
export const LOAD_AGENT = '{"action":"load"}';

/** As on Kaggle, the agent is the last callable that its file defines, and takes one argument or two. */
export const KAGGLE_RUNNER = `import json, operator, os, sys, traceback

class Fields(dict):
    def __init__(self, fields):
        super().__init__(fields)
        self.__dict__ = self

path = sys.argv.pop()
sys.path.insert(0, os.path.dirname(path))
replies = os.fdopen(os.dup(1), "w")
os.dup2(2, 1)
sys.stdout = sys.stderr
with open(path, "rb") as file:
    code = compile(file.read(), path, "exec")

for line in sys.stdin:
    request = json.loads(line)
    if request["action"] == "load":
        names = {"__name__": "agent", "__file__": path}
        exec(code, names)
        callables = [value for value in names.values() if callable(value)]
        agent = callables[-1] if callables else sys.exit("The file defines no function.")
        reply = {}
    else:
        arguments = [Fields(request["state"]["observation"]), Fields(request["configuration"])]
        count = agent.__code__.co_argcount if hasattr(agent, "__code__") else 2
        try:
            reply = {"action": operator.index(agent(*arguments[:count]))}
        except Exception as error:
            traceback.print_exc()
            reply = {"error": repr(error)}
    print(json.dumps(reply), file=replies, flush=True)
`;
