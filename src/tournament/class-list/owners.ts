/** A row of a class list, as far as it can tell whose a hand-in is. */
export interface Person {
  /** The whole name. */
  label: string;
  cells: string[];
}

/** A shorter text turns up inside a file's name by chance. */
const MIN_PART_CHARACTERS = 4;
/** No name or number is longer, and a form's answers may be very long. */
const MAX_KEY_CHARACTERS = 100;
const TEAM_HEADING = /\b(bot|team|group|gruppe)/i;
const LOGIN_HEADING = /login|user|account|github|kennung|id\b/i;
/** What a cell may have after the part that a file is named by: a domain, an extension, or a spreadsheet's decimals. */
const ENDING = /@.*|\.[a-z]{1,4}$|[.,]0+$/;

/** The words of a text, without case and accents. A capital begins a word, as in `AdaLovelace`. */
const wordsOf = (text: string): string[] =>
  text
    .normalize("NFKD")
    .replace(/\p{M}|['’]/gu, "")
    .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
    .toLowerCase()
    .replaceAll("ß", "ss")
    .match(/[\p{L}\p{N}]+/gu) ?? [];

/** Each way to write a text in a file's name: with any of its words first, and with ü as u or ue. */
function spellingsOf(text: string): string[] {
  if (text.length > MAX_KEY_CHARACTERS) return [];
  return [text, text.normalize("NFC").replace(/[äöü]/giu, "$&e")]
    .map(wordsOf)
    .flatMap((words) => words.map((_, first) => [...words.slice(first), ...words.slice(0, first)].join("")));
}

interface Claim {
  row: number;
  /** Whether the text is telling enough to count as a mere part of a file's name. A first name alone is not. */
  isTelling: boolean;
  /** Whether it names a team, whose rows all get the hand-in. */
  isShared: boolean;
}

function claimsOf(people: Person[], columns: string[]): Map<string, Claim[]> {
  const claims = new Map<string, Claim[]>();
  people.forEach(({ label, cells }, row) => {
    const add = (text: string, isTelling: boolean, isShared = false): void => {
      for (const key of new Set(spellingsOf(text))) {
        const others = claims.get(key) ?? [];
        others.push({ row, isTelling: isTelling && key.length >= MIN_PART_CHARACTERS, isShared });
        claims.set(key, others);
      }
    };
    add(label, true);
    cells.forEach((cell, column) => {
      const isTeam = TEAM_HEADING.test(columns[column] ?? "");
      const isTelling = isTeam || /[\d@]/.test(cell) || LOGIN_HEADING.test(columns[column] ?? "");
      for (const text of new Set([cell, cell.replace(ENDING, "")])) add(text, isTelling, isTeam);
    });
  });
  return claims;
}

/** One person's row or a team's rows. A text that others share, such as the name of the course, tells nothing. */
function ownersIn(claims: Claim[]): number[] {
  const rowsOf = (some: Claim[]): number[] => [...new Set(some.map(({ row }) => row))];
  const [rows, team] = [rowsOf(claims), rowsOf(claims.filter(({ isShared }) => isShared))];
  return rows.length === 1 || team.length === rows.length ? rows : [];
}

/**
 * For each hand-in's name, the rows that it belongs to. The name must be a row's cell, or hold its whole name, number,
 * login or team as whole words. The longest fit wins. If it fits several people equally, it belongs to none of them.
 *
 * @example ownersOf(["lovelace_ada_hw3"], [{ label: "Ada Lovelace", cells: [] }], []) // [{ rows: [0], fit: 11 }]
 */
export function ownersOf(names: string[], people: Person[], columns: string[]): { rows: number[]; fit: number }[] {
  const claims = claimsOf(people, columns);
  return names.map((name) => {
    const words = wordsOf(name);
    let best: Claim[] = [];
    let fit = 0;
    for (let from = 0; from < words.length; from++) {
      for (let to = from + 1; to <= words.length; to++) {
        const key = words.slice(from, to).join("");
        const isWhole = to - from === words.length;
        const found = (claims.get(key) ?? []).filter(({ isTelling }) => isWhole || isTelling);
        const length = isWhole ? Infinity : key.length;
        if (ownersIn(found).length === 0 || length < fit) continue;
        [best, fit] = [length > fit ? found : best.concat(found), length];
      }
    }
    return { rows: ownersIn(best), fit };
  });
}
