import { rename, rm, writeFile } from "node:fs/promises";
import { InputError } from "./errors.js";

/** Replaces a file in one step. After a crash or a failed source it is the old file or the new one, never a part. */
export async function replaceFile(
  path: string,
  content: string | AsyncIterable<Uint8Array | string>,
  mode = 0o666,
): Promise<void> {
  const part = `${path}.part`;
  try {
    await writeFile(part, content, { flush: true, mode });
    await rename(part, path).catch(({ code }: NodeJS.ErrnoException) => {
      // Windows cannot replace a file that a program such as Excel has open.
      throw new InputError(`Cannot replace ${path} (${code}). Close any program that has it open, and try again.`);
    });
  } finally {
    await rm(part, { force: true });
  }
}
