import { createReadStream } from "node:fs";
import { text } from "node:stream/consumers";
import { InputError } from "../support/errors.js";
import { cannotRead } from "./game-files.js";

/** A class list's text, or as much of it as shows that it is too long. `advice` is added if it cannot be read. */
export async function classListText(path: string, advice: string): Promise<string> {
  const { MAX_CLASS_LIST_BYTES } = await import("../tournament/class-list/rows.js");
  return text(createReadStream(path, { encoding: "utf8", end: MAX_CLASS_LIST_BYTES })).catch((error) => {
    throw new InputError(`${cannotRead(path, error).message} ${advice}`);
  });
}
