export type Role = "url" | "name" | "concurrency" | "secret";

const URL_WORD = /\b(bot|web|server)?(urls?|uri|links?|endpoints?|endpunkt|webhook|address|adresse)\b/;
const NAME_WORD = /name[ns]?\b/;

/**
 * The first rule whose patterns all match a heading gives its role. Of several columns with one role, that with the
 * earliest rule is read: so "Bot name" outranks "Your name", and "Bot URL" outranks "Link to the slides".
 */
const RULES: [Role | undefined, ...RegExp[]][] = [
  [undefined, /\b(e?mail\w*|repo|repository|github|gitlab|source|quellcode)\b/],
  ["secret", /\b(secret|geheimnis)\b/],
  ["concurrency", /\b(concurrency|concurrent|parallel\w*|gleichzeitig\w*)\b/],
  ["url", /\bbot/, URL_WORD],
  ["url", /\b(urls?|uri|endpoints?|endpunkt)\b/],
  ["url", URL_WORD],
  ["url", /^(server|host)$/],
  ["name", /\bbot/, NAME_WORD],
  ["name", /^bots?$/],
  ["name", /\b(team|group|gruppen?)/, NAME_WORD],
  ["name", /^names?$/],
  ["name", /^(team|group|gruppe|player|spieler)$/],
  ["name", NAME_WORD],
  ["name", /^(student|participant|teilnehmer|schüler)( ?in)?$/],
];

/** Longer than any question on a form. */
const MAX_HEADING_CHARACTERS = 300;

/** What a column with this heading holds, if it is of use. A lower `rank` is a better claim to the role. */
export function meaningOf(heading: string): { role: Role; rank: number } | undefined {
  if (heading.length > MAX_HEADING_CHARACTERS) return undefined;
  // A form's question often ends in a hint, such as "(https://…)". An address anywhere else means that this is data.
  const question = heading.replace(/(?<=\S) ?\(.*/, "");
  if (/@|:\/\/|:\d/.test(question)) return undefined;
  const words = question
    .normalize("NFC")
    .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
    .toLowerCase()
    .replace(/\P{L}+/gu, " ")
    .replace("git hub", "github")
    .trim();
  const rank = RULES.findIndex(([, ...patterns]) => patterns.every((pattern) => pattern.test(words)));
  const role = RULES[rank]?.[0];
  return role && { role, rank };
}
