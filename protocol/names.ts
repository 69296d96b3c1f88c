/** Combining marks are allowed after the first character, since many scripts cannot be written without them. */
export const BOT_NAME = /^[\p{L}\p{Nd}][\p{L}\p{M}\p{Nd} ._-]{0,39}$/u;

export const BOT_NAME_RULE = "1 to 40 letters, digits, spaces, '-', '_' or '.', starting with a letter or digit";

/** A name as it is stored and shown. */
export const tidyName = (name: string): string => name.normalize("NFC").trim();

/** Two names are the same bot if their keys are equal. */
export const nameKey = (name: string): string =>
  name.normalize("NFKC").trim().replace(/ +/g, " ").toLowerCase().toUpperCase().toLowerCase();

/** Splits `alpha@2` into a name and a version's number. A plain name has no number. */
export function splitVersion(text: string): { name: string; number: number | undefined } {
  const [, name, digits] = /^(.*?)(?:@(\d{1,9}))?$/s.exec(text) as RegExpExecArray;
  return { name, number: digits === undefined ? undefined : Number(digits) };
}
