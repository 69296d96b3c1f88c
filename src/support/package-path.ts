import { createRequire } from "node:module";

/** The absolute path of a file of this package, whether the caller runs from source or from `dist/`. */
export function packagePath(relative: string): string {
  return createRequire(import.meta.url).resolve(`#root/${relative}`);
}

export const packageVersion = (): string => createRequire(import.meta.url)("#root/package.json").version;
