/**
 * Users' text inside a transcript. Whatever could end its tag, comment, line or table cell, or drive a
 * terminal, is written as a JSON escape. So a comment never holds a brace, and the simplest reader is safe.
 */

/** U+FFFD is among them, so that a bare one always means a file that was not UTF-8. */
const UNSAFE = "\\p{Cc}\\p{Cs}\\u2028\\u2029\\u202a-\\u202e\\u2066-\\u2069\\ufffd";
const SHORT: Record<string, string> = { "\n": "\\n", "\r": "\\r", "\t": "\\t", "\\": "\\\\", '"': '\\"' };
const LONG = new Map(Object.entries(SHORT).map(([character, escaped]) => [escaped, character]));

export const escapeCharacter = (character: string): string =>
  SHORT[character] ?? `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;

function escaper(special: string, spared = ""): (text: string) => string {
  // A pattern without Unicode classes is much quicker to find nothing, which is the usual case.
  const suspect = new RegExp(`[^ -~]|[${special}]`);
  const each = new RegExp(`${spared && `(?![${spared}])`}[${UNSAFE}${special}]`, "gu");
  return (text) => (suspect.test(text) ? text.replace(each, escapeCharacter) : text);
}

/** For CSV, whose quotes hold a line break. */
export const escapeControls = escaper("", "\n\t");
export const escapeTag = escaper('"\\\\');
export const escapeComment = escaper("{}\\\\");

/** For text that is already escaped: what would start a cell, a link or HTML in Markdown. */
export const escapeMarkdown = escaper("|<\\[");

/** Undoes every escape. Any other backslash, as people type them, stands for itself. */
export const unescapeText = (text: string): string =>
  text.includes("\\")
    ? text.replace(
        /\\(?:[nrt"\\]|u[\da-fA-F]{4})/g,
        (escaped) => LONG.get(escaped) ?? String.fromCharCode(Number.parseInt(escaped.slice(2), 16)),
      )
    : text;

const MAX_QUOTED_CHARACTERS = 40;

/** A piece of the input, short and safe enough for an error message. */
export const quoted = (text: string): string =>
  `"${escapeTag(text.length > MAX_QUOTED_CHARACTERS ? `${text.slice(0, MAX_QUOTED_CHARACTERS)}…` : text)}"`;
