import { rename, rm, writeFile } from "node:fs/promises";

/** A crash or a failing source leaves the old file or the new one, never half of either. */
export async function replaceFile(path: string, content: string | AsyncIterable<Uint8Array | string>): Promise<void> {
  const part = `${path}.part`;
  try {
    await writeFile(part, content);
    await rename(part, path);
  } finally {
    await rm(part, { force: true });
  }
}
