import { parse } from "csv-parse/sync";
import fc from "fast-check";
import { expect, test } from "vitest";
import { gameRecordSchema } from "../../protocol/record.js";
import {
  FORMATS,
  formatGames,
  movesText,
  NOTATIONS,
  NotationError,
  readGames,
  turnTokens,
} from "../../src/notation/index.js";
import { anyGame, readAll, trickyText } from "./games.js";

const READABLE = FORMATS.filter((format) => format !== "csv");
const anyFormat = fc.constantFrom(...READABLE);
const someGames = fc.array(anyGame, { minLength: 1, maxLength: 3 });
const runs = (numRuns) => ({ numRuns: numRuns * Number(process.env.TEST_EFFORT ?? 1) });

test.each(READABLE)("games written as %s read back the same", (format) => {
  fc.assert(
    fc.property(someGames, (games) => {
      const bytes = Buffer.from(formatGames(games, format));
      expect(readGames(bytes.toString())).toStrictEqual(games);
    }),
    runs(150),
  );
});

test("formats mix in one input, with any line ending, in pieces of any size", () => {
  const parts = fc.array(fc.tuple(anyGame, anyFormat), { maxLength: 4 });
  fc.assert(
    fc.property(parts, fc.constantFrom("\n", "\r\n", "\r"), fc.integer({ min: 1, max: 300 }), (parts, ending, size) => {
      const text = parts.map(([game, format]) => formatGames([game], format)).join("");
      const readings = readAll(text.replaceAll("\n", ending), {}, size);
      expect(readings.map(({ game, error }) => game ?? error)).toEqual(parts.map(([game]) => game));
    }),
    runs(100),
  );
});

test("the turns alone carry the moves and the ending", () => {
  const cells = (game) => game.moves.map(({ column, row, slice }) => [column, row, slice]);
  const selfEvident = anyGame.filter(
    (game) => game.moves.length > 0 && !/agreement|unreachable/.test(game.termination),
  );
  fc.assert(
    fc.property(selfEvident, fc.constantFrom(...NOTATIONS), (game, from) => {
      const [read] = readGames(movesText(game, from), { rules: game.rules, from });
      expect([cells(read), read.result, read.termination]).toEqual([cells(game), game.result, game.termination]);
    }),
    runs(150),
  );
});

test("turn tokens spell the transcript and cover each stone once", () => {
  fc.assert(
    fc.property(anyGame, (game) => {
      const tokens = turnTokens(game);
      const spelt = tokens.map(({ number, player, text }) => (player === 1 ? `${number}. ${text}` : text));
      expect(spelt.join(" ")).toBe(movesText(game));
      const covered = tokens.flatMap(({ player, stones }) => stones.map(({ index }) => [index, player]));
      expect(covered).toEqual(game.moves.map(({ player }, index) => [index, player]));
    }),
    runs(100),
  );
});

test("no text leaves its place: a row a game, no formula, no control character", () => {
  fc.assert(
    fc.property(someGames, (games) => {
      const rows = parse(formatGames(games, "csv"));
      expect(rows).toHaveLength(games.length + 1);
      expect(rows.flat().filter((cell) => /^[=+\-@\t\r]/.test(cell))).toEqual([]);
      for (const format of READABLE) expect(formatGames(games, format)).not.toMatch(/(?!\n)[\p{Cc}\u2028\u202e]/u);
    }),
    runs(60),
  );
});

const edits = fc.array(
  fc.tuple(
    fc.nat(),
    fc.nat(4),
    fc.oneof(trickyText, fc.constantFrom(..."0123456789.:()", "##", "**", "(=)", "1-0", "\n\n")),
  ),
  { minLength: 1, maxLength: 3 },
);
const mangle = (text, edits) =>
  edits.reduce((text, [place, cut, added]) => {
    const at = Math.abs(Math.imul(place, 0x9e3779b1)) % (text.length + 1);
    return text.slice(0, at) + added + text.slice(at + cut);
  }, text);

test("mangled text gives valid games or located errors, and spares the games around it", () => {
  fc.assert(
    fc.property(anyGame, anyGame, anyFormat, edits, (good, victim, format, edits) => {
      const around = formatGames([{ id: "good", ...good }], format);
      const text = `${around}[Game "next"]\n*\n\n${mangle(formatGames([victim], format), edits)}\n\n${around}`;
      const readings = readAll(text, { file: "x" });
      expect(readings[0].game).toEqual({ id: "good", ...good });
      const last = readings.at(-1);
      if (last.error?.ends !== "all inputs") expect(last.game?.moves).toEqual(good.moves);
      for (const { game, error } of readings) {
        if (game) expect(readGames(formatGames([gameRecordSchema.parse(game)], "jsonl"))).toEqual([game]);
        else {
          expect(error).toBeInstanceOf(NotationError);
          expect(error.message).toMatch(/^x:[1-9]\d*: [^\p{Cc}]+$/u);
          expect(error.line).toBeLessThanOrEqual(text.split(/\r\n?|\n/).length);
        }
      }
      // A character at a time, no line takes the reader's short cut.
      const summary = ({ game, error }) => game ?? error.message;
      expect(readAll(text, { file: "x" }, 1).map(summary)).toEqual(readings.map(summary));
    }),
    runs(300),
  );
});
