import { readdirSync } from "node:fs";
import { join, parse } from "node:path";
import { UsageError } from "../../support/errors.js";
import { languageOf } from "./languages.js";
import { isClutter } from "./program.js";

/** The nearest allowed name, since a file's name may hold anything. */
export const nameFrom = (stem: string): string =>
  [
    ...stem
      .normalize("NFC")
      .replace(/[^\p{L}\p{M}\p{Nd} ._-]+/gu, "-")
      .replace(/^[^\p{L}\p{Nd}]+/u, ""),
  ]
    .slice(0, 40)
    .join("")
    .trim() || "bot";

/** Each source file and each subfolder of a folder, as a bot that runs in the sandbox. Links are left out. */
export function readHandIns(folder: string): { name: string; path: string; handIn: true }[] {
  const found = readdirSync(folder, { withFileTypes: true })
    .filter((item) => !isClutter(item.name) && (item.isDirectory() || (item.isFile() && languageOf(item.name))))
    .sort((one, other) => (one.name < other.name ? -1 : 1));
  if (found.length === 0) throw new UsageError(`${folder} holds no source file and no subfolder.`);
  return found.map((item) => ({
    name: nameFrom(item.isFile() ? parse(item.name).name : item.name),
    path: join(folder, item.name),
    handIn: true,
  }));
}

/** What a teacher keeps beside the hand-ins. */
const NOTES = /\.(csv|tsv|txt|md|xlsx?|ods|db|ini)$/i;

/** The files of a folder that may be meant as hand-ins but cannot play, such as archives and notebooks. */
export const strayFiles = (folder: string): string[] =>
  readdirSync(folder, { withFileTypes: true })
    .filter((item) => item.isFile() && !isClutter(item.name) && !languageOf(item.name) && !NOTES.test(item.name))
    .map(({ name }) => name)
    .sort();
