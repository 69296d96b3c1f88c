import { stringify } from "csv-stringify/sync";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { InputError } from "../../src/support/errors.js";
import { readClassList } from "../../src/tournament/class-list/read.js";

const A = "http://localhost:8001/move";
const B = "kaggle+https://beta.example/?agent=b";
const BOTH = [
  { name: "alpha", url: A },
  { name: "beta", url: B },
];
const read = (text) => readClassList(text, "class.csv").rows.map(({ bot }) => bot);

function refusalOf(text) {
  try {
    read(text);
  } catch (error) {
    expect(error).toBeInstanceOf(InputError);
    return error.message;
  }
  expect.unreachable("the list was accepted");
}

describe("the same two bots", () => {
  test.each(
    Object.entries({
      plain: `name,url\nalpha,${A}\nbeta,${B}`,
      "Excel's": `\ufeffsep=;\r\nNAME;URL\r\nalpha;${A}\r\nbeta;${B}\r\n;\r\n`,
      "a Markdown fence": `\`\`\`csv\r\nname,url\r\nalpha,${A}\r\nbeta,${B}\r\n\`\`\`\r\n`,
      "a fence and no header": `~~~\nalpha,${A}\nbeta,${B}\n~~~`,
      "a declared separator": `sep=|\nname|url\nalpha|${A}\nbeta|${B}\n`,
      "tabs and an empty first column": `\tTeam name\tBot URL\n\talpha\t${A}\n\tbeta\t${B}\n`,
      "URL first, with semicolons": `url;name\n${A};alpha\n${B};beta\n`,
      "a title": `Bot URLs, class 7b;;\n\nName;Link;Notes\nalpha;${A};late, sorry\n;;\nbeta;${B};\n`,
      "a form": `Timestamp,Email Address,Your name,Bot name,Bot URL (https://…),GitHub URL\n1/2/26 9:00,a@example.org,One,alpha,${A},https://git.example/a\n1/2/26 9:05,b@example.org,"Two, B",beta,${B},\n`,
      questions: `Name,What is your bot's name?,What is the URL of your bot?\nOne,alpha,${A}\nTwo,beta,${B}\n`,
      German: `Zeitstempel;E-Mail-Adresse;Vorname;Nachname;Botname;Bot-Adresse\n;a@example.org;A;Eins;alpha;${A}\n;;B;Zwei;beta;${B}\n`,
      "code-style headings": `botName,bot_url\nalpha,${A}\nbeta,${B}\n`,
      "URLs under 'Bot'": `Name,Bot\nalpha,${A}\nbeta,${B}\n`,
      "stray spaces": ` name , url \n\u00a0alpha , "${A}" \n\n beta\u200b,${B}\u00a0\n`,
      "a repeated header": `name,url\nalpha,${A}\nname,url\nbeta,${B}\n`,
      "no header": `alpha,${A}\nbeta,${B}\n`,
      "a title and no header": `Bot URLs\nalpha,${A}\nbeta,${B}\n`,
      "numbered rows and no header": `1;${A};alpha\n2;${B};beta\n`,
    }),
  )("are read from %s", (_, text) => expect(read(text)).toEqual(BOTH));
});

test("names are optional, and house bots are known in any case", () => {
  const bots = [
    { name: undefined, url: A },
    { name: undefined, url: "minimax" },
  ];
  for (const text of [`${A}\nMinimax\n`, `URL\n${A}\nminimax`, `name,url\n,${A}\n,MINIMAX`])
    expect(read(text)).toEqual(bots);
  expect(read(`random,${A}\nminimax,${B}`).map(({ name }) => name)).toEqual(["random", "minimax"]);
});

test("concurrency and secret are read where given", () => {
  expect(read(`name,url,Concurrency,Bot secret\nalpha,${A},4,whsec_c2VjcmV0\nbeta,${B},,\n`)).toEqual([
    { ...BOTH[0], concurrency: 4, secret: "whsec_c2VjcmV0" },
    BOTH[1],
  ]);
});

test("whatever a spreadsheet writes is read back, whatever the notes hold", () => {
  const row = fc.record({
    name: fc.stringMatching(/^[a-zé][a-z0-9._-]{0,10}$/),
    url: fc.stringMatching(/^http:\/\/bot\.example\/[a-z,;=?]{0,8}$/),
    notes: fc.stringMatching(/^[a-z,;\t\n" ]{0,12}$/),
  });
  const rows = fc.uniqueArray(row, { minLength: 1, selector: ({ name }) => name });
  const columns = fc.shuffledSubarray(["name", "url", "notes"], { minLength: 3 });
  fc.assert(
    fc.property(rows, columns, fc.constantFrom(",", ";", "\t"), fc.boolean(), (rows, columns, delimiter, bom) => {
      const text = stringify(rows, { header: true, columns, delimiter, bom });
      expect(read(text)).toEqual(rows.map(({ name, url }) => ({ name, url })));
    }),
    { numRuns: 150 },
  );
});

describe("refusals", () => {
  test("list every bad row, by the line on which it starts", () => {
    const text = `Class 7b\r\nname,url,concurrency,notes\r\nalpha,${A},,"two\r\nlines"\r\n\r\nALPHA,${B}\r\nbeta!,localhost:8002\r\ngamma,,0\r\n,random\r\nRandom,http://a b/\r\n`;
    expect(refusalOf(text).split("\n")).toEqual([
      "class.csv has 4 bad rows:",
      '  line 6: the name "ALPHA" is already on line 3',
      expect.stringMatching(
        /^ {2}line 7: the name must be 1 to 40.*; the bot must be a URL.*one of random, .*perfect$/,
      ),
      expect.stringMatching(/^ {2}line 8: the URL is missing; the concurrency must be/),
      '  line 10: the name "Random" is already on line 9; the URL has a space in it',
      "Correct or delete them, then try again.",
    ]);
  });

  test.each([
    "name,url\nalpha,http://user:hunter2@host:port/",
    "name,url\nalpha,htp://user:hunter2@host/",
    "name,url\nhttp://user:hunter2@host/,alpha",
    "name,url\nalpha,http://user:1,hunter2@host/",
    'name,url\nalpha,"http://user:hunter2@host/',
    `name,url,secret\nalpha,${A},hunter2`,
  ])("never show a password: %j", (text) => {
    expect(refusalOf(text)).toContain("line 2");
    expect(refusalOf(text)).not.toContain("hunter2");
  });

  test.each([
    [
      `First name,Last name,URL\nA,One,${A}`,
      /line 1: columns 1 \("First name"\) and 2 \("Last name"\) could both hold the bot's name/,
    ],
    [`name,URL 1,URL 2\nalpha,${A},${B}`, /could both hold the bot's url/],
    [`One,alpha,${A}`, /no header, and it is unclear which column holds the names/],
    [`team 1,localhost:8001\nbeta,${B}`, /line 1: the bot must be a URL/],
    [`team red,tbd\nbeta,${B}`, /line 1: the bot must be a URL/],
    [`alpha,\nbeta,${B}`, /line 1: the URL is missing/],
    [`minimx\n${B}`, /line 1: the bot must be a URL/],
    [`Equipo,Dirección\nbeta,${B}`, /No header was found/],
    ["name,url\nalpha,localhost:1\nbeta,localhost:2", /2 bad rows/],
    ["name,url\nalpha,http://host/?a=1,2", /line 2: it has more cells than the header/],
    ["name,url\n", /a header but no bots/],
    ["", /holds no bot's URL/],
    [Buffer.from(`name,url\nZoë,${A}`, "latin1").toString(), /line 2: this is not UTF-8 text/],
    [Buffer.from(`name,url\nalpha,${A}`, "utf16le").toString(), /not UTF-8 text/],
  ])("name the cause: %j", (text, cause) => expect(refusalOf(text)).toMatch(cause));

  test("state the limits on size", () => {
    expect(refusalOf("x".repeat(5_000_001))).toMatch(/over 5 million characters/);
    expect(refusalOf("\n".repeat(50_001))).toMatch(/over 50,000 lines/);
  });

  test("are the only errors, whatever the text", () => {
    const piece = fc.constantFrom("name", "url", "bot", "a b", A, "random", ",", ",", ";", "\t", "\n", "\n", '"', " ");
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 20, size: "max" }), (pieces) => {
        try {
          return read(pieces.join("")).length > 0;
        } catch (error) {
          return error instanceof InputError;
        }
      }),
      { numRuns: 500 },
    );
  });
});

test("concurrency goes as far as a tournament allows, and no further", () => {
  expect(read(`name,url,concurrency\nalpha,${A},256\n`)[0].concurrency).toBe(256);
  expect(() => read(`name,url,concurrency\nalpha,${A},257\n`)).toThrow("a whole number from 1 to 256");
});
