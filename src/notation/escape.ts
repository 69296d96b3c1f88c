/**
 * Users' text inside a transcript. Whatever could end its tag, comment, line or table cell, or drive a
 * terminal, is written as a JSON escape. So a comment never holds a brace, and the simplest reader is safe.
 */

/** U+FFFD is escaped too, so that an unescaped one always means a file that was not UTF-8. */
const UNSAFE = "\\p{Cc}\\p{Cs}\\u2028\\u2029\\u202a-\\u202e\\u2066-\\u2069\\ufffd";
const SHORT: Record<string, string> = { "\n": "\\n", "\r": "\\r", "\t": "\\t", "\\": "\\\\", '"': '\\"' };
const LONG = new Map(Object.entries(SHORT).map(([character, escaped]) => [escaped, character]));

export const escapeCharacter = (character: string): string =>
  SHORT[character] ?? `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;

const PRINTABLE = String.fromCharCode(...Array.from({ length: 95 }, (_, at) => 32 + at));

function escaper(special: string, spared = ""): (text: string) => string {
  // Most text needs no escape, and one class of ASCII characters finds that out much faster.
  const harmless = PRINTABLE.replace(new RegExp(`[${special}]`, "g"), "");
  const suspect = new RegExp(`[^${harmless.replace(/\W/g, "\\$&")}]`);
  const each = new RegExp(`${spared && `(?![${spared}])`}[${UNSAFE}${special}]`, "gu");
  return (text) => (suspect.test(text) ? text.replace(each, escapeCharacter) : text);
}

/** For CSV, where a quoted cell may hold line breaks and tabs. */
export const escapeControls = escaper("", "\n\t");
export const escapeTag = escaper('"\\\\');
export const escapeComment = escaper("{}\\\\");

/** Also escapes what would start a cell, a link or HTML in Markdown. The text must have its other escapes already. */
export const escapeMarkdown = escaper("|<\\[");

/** Undoes every escape. A backslash that starts no escape is kept as it is. */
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
