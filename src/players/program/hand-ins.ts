import { readdirSync } from "node:fs";
import { join, parse, resolve } from "node:path";
import { nameKey } from "../../../protocol/names.js";
import { UsageError } from "../../support/errors.js";
import { languageOf } from "./languages.js";
import { isClutter, isFile } from "./program.js";

/** A file's name without its extension. A folder such as `j.doe` has none. */
export const stemOf = (path: string): string => parse(resolve(path))[isFile(path) ? "name" : "base"];

/** The nearest allowed name, since a file's name may hold anything. */
export const nameFrom = (stem: string, longest = 40): string =>
  [
    ...stem
      .normalize("NFC")
      .replace(/[^\p{L}\p{M}\p{Nd} ._-]+/gu, "-")
      .replace(/^[^\p{L}\p{Nd}]+/u, ""),
  ]
    .slice(0, longest)
    .join("")
    .trim() || "bot";

export interface HandIn {
  name: string;
  path: string;
  handIn: true;
  /** Why it cannot play, if the folder alone shows that. */
  problem?: string;
}

/** Different stems may come to one name, as long ones do when they are cut. The later ones get a number. */
function numberNamesakes(handIns: HandIn[]): void {
  const taken = new Set(handIns.map(({ name }) => nameKey(name)));
  const seen = new Set<string>();
  for (const handIn of handIns) {
    if (seen.has(nameKey(handIn.name))) {
      const start = nameFrom(handIn.name, 34);
      for (let number = 2; taken.has(nameKey(handIn.name)); number++) handIn.name = `${start}-${number}`;
      taken.add(nameKey(handIn.name));
    }
    seen.add(nameKey(handIn.name));
  }
}

/** Each source file and each subfolder of a folder, as a bot that runs in the sandbox. Links are left out. */
export function readHandIns(folder: string): HandIn[] {
  const found = readdirSync(folder, { withFileTypes: true })
    .filter((item) => !isClutter(item.name) && (item.isDirectory() || (item.isFile() && languageOf(item.name))))
    .map(({ name }) => name)
    .sort();
  if (found.length === 0) throw new UsageError(`${folder} holds no source file and no subfolder.`);
  const byStem = new Map<string, string[]>();
  for (const file of found) {
    const key = nameKey(stemOf(join(folder, file)));
    byStem.set(key, [...(byStem.get(key) ?? []), file]);
  }
  const handIns = [...byStem.values()].map((files): HandIn => {
    const path = join(folder, files[0]);
    const rivalry = files.length > 1 && { problem: `it was handed in as ${files.join(" and as ")}` };
    return { name: nameFrom(stemOf(path)), path, handIn: true, ...rivalry };
  });
  numberNamesakes(handIns);
  return handIns;
}

/** What a teacher keeps beside the hand-ins. */
const NOTES = /\.(csv|tsv|txt|md|xlsx?|ods|db|ini)$/i;

/** The files of a folder that may be meant as hand-ins but cannot play, such as archives and notebooks. */
export const strayFiles = (folder: string): string[] =>
  readdirSync(folder, { withFileTypes: true })
    .filter((item) => item.isFile() && !isClutter(item.name) && !languageOf(item.name) && !NOTES.test(item.name))
    .map(({ name }) => name)
    .sort();
