import { styleText } from "node:util";

/** Users' text with control and direction characters spelt out, so that it cannot drive the terminal. */
export const printable = (text: string): string =>
  text.replace(
    /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );

/** Colours text for a stream, if that is a terminal which wants colour. */
export const paint = (
  style: Parameters<typeof styleText>[0],
  text: string,
  stream: NodeJS.WriteStream = process.stdout,
): string => (stream.isTTY && stream.hasColors() ? styleText(style, text, { validateStream: false }) : text);

/** Writes a line of progress or advice. Results go to stdout instead. */
export const tell = (line: string): void => void process.stderr.write(`${line}\n`);

export const printJson = (document: unknown): void => void process.stdout.write(`${JSON.stringify(document)}\n`);

const posixWord = (word: string): string =>
  /^[\p{L}\p{N}_@%+=:,./-]+$/u.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;

/** Double quotes suit both cmd and PowerShell, unless either would expand something. Then the quoting is PowerShell's. */
export function windowsWord(word: string): string {
  if (/^[\p{L}\p{N}_+=:./\\-]+$/u.test(word)) return word;
  return /["\u201c-\u201e$%!`]|\\$/.test(word) ? `'${word.replace(/['\u2018-\u201b]/g, "$&$&")}'` : `"${word}"`;
}

/** A word as this platform's shell must be given it. */
export const shellWord = process.platform === "win32" ? windowsWord : posixWord;
