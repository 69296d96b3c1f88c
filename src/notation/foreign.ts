export const NOT_UTF8 = "the text is not UTF-8; save the file as UTF-8";

/** The first lines of files that people mistake for games, each with advice on what to do instead. */
const FOREIGN: [RegExp, string][] = [
  [/^SQLite format 3/, "this is a database; name a results folder, or its c4arena.db, on the command line"],
  [/\0/, "this is not UTF-8 text, but UTF-16 or a binary file; save the file as UTF-8"],
  [
    /^<(?:!--$|!doctype|html|head|script|iframe)/i,
    'this is an HTML page; for a Kaggle replay, use its JSON, which env.render(mode="json") gives',
  ],
  [/^"?id"?[,;]"?date"?[,;]/, "CSV is only written, never read; use the games as jsonl or transcripts"],
  [/^(?:[xob],){20}/i, "this is a board, as in the UCI data set, and a board does not give the order of its moves"],
  [
    /^(?:[^,;[{]{0,64}[,;]){0,8}"?(?:red"?[,;]"?yellow"?[,;]"?\p{L}|yellow"?[,;]"?(?:red|move)\b)/iu,
    "this table has other columns than the move number, Red and Yellow; keep only those, in that order",
  ],
  [
    /^"?(?:moves|position|sequence)"?[,;] ?"?(?:score|value|result)/i,
    "this is a CSV file of moves and scores; keep only the moves, or put a space before each score",
  ],
];

/** The advice for a file in another format, if this line from before its first game shows the format. */
export const foreignFormat = (line: string): string | undefined => FOREIGN.find(([start]) => start.test(line))?.[1];
