import { statSync } from "node:fs";
import { type BotDetails, splitName } from "./bot-specs.js";
import { readEndpoint } from "./endpoints/index.js";
import { languageOf } from "./program/languages.js";
import { isFile } from "./program/program.js";

function programOf(text: string): BotDetails | undefined {
  if (text.startsWith("run:")) return { command: text.slice("run:".length) };
  if (text.includes("://") || readEndpoint(text, "host")) return undefined;
  const path = text.replace(/^kaggle\+/, "");
  const looksLikePath = /^(\.{0,2}[/\\]|[a-z]:[/\\])/i.test(path) || (languageOf(path) && !/[:@]/.test(path));
  const exists = (): boolean =>
    isFile(path) || (/^[^:=]{1,200}$/.test(path) && statSync(path, { throwIfNoEntry: false }) !== undefined);
  return looksLikePath || exists() ? { path, kaggle: path !== text } : undefined;
}

/** Reads a `BOT` of the command line. Only text that the user typed there may come here, since it can name a program. */
export function commandLineBot(text: string): BotDetails {
  const [, name, rest = text] = /^([^=:/\\]*)=(.*)$/s.exec(text) ?? [];
  const program = programOf(rest);
  return program ? { name, ...program } : splitName(text);
}
