import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { readClass } from "../../src/index.js";
import { ownersOf } from "../../src/tournament/class-list/owners.js";
import { anyLegal, deadUrl, inGames, startBot } from "../support/bots.js";
import { cli, scratch } from "../support/cli.js";
import { pythonBot, writeFiles } from "../support/programs.js";
import { pythonTest } from "../support/python.js";
import { tournament } from "../support/tournament.js";

const gradesIn = (out) => parse(readFileSync(join(out, "grades.csv")), { columns: true, bom: true });

const COLUMNS = ["First name", "Last name", "ID", "Email", "Team", "Course", "GitHub username"];
const PEOPLE = [
  ["Ada", "Lovelace", "100231", "al7@uni.example", "Engines", "Winter 2027", "countess"],
  ["Ada", "Byron", "100232.0", "ab9@uni.example", "", "Winter 2027"],
  ["Jörg", "Müller", "100233", "jmueller@uni.example", "Engines"],
  ["Kim", "Lee", "100234", "kim.a@uni.example", ""],
  ["Kim", "Lee", "100235", "kim.b@uni.example", ""],
].map((cells) => ({ label: `${cells[0]} ${cells[1]}`, cells }));

test.each([
  ["Ada Lovelace_5521_assignsubmission_file_", [0]],
  ["byronada_LATE_881_992_bot", [1]],
  ["AdaByron", [1]],
  ["lovelace", [0]],
  ["hw3-100232", [1]],
  ["ab9", [1]],
  ["winter-2027-ada-byron", [1]],
  ["connect-four-countess", [0]],
  ["mueller_joerg", [2]],
  ["Jorg-Muller (1)", [2]],
  ["jmueller_v2", [2]],
  ["engines_final", [0, 2]],
  ["kim.b", [4]],
  ["kim lee", []],
  ["ada", []],
  ["jorg_schmidt", []],
  ["1002311", []],
])("the hand-in %s belongs to the rows %j", (name, rows) => {
  expect(ownersOf([name], PEOPLE, COLUMNS)[0].rows).toEqual(rows);
});

test("grades keep a class list's columns and order, and say why a row has no result", async () => {
  const resigns = await startBot(inGames(() => ({ resign: true })));
  const dead = await deadUrl();
  const text = `\ufeffWeek 3\nName;URL;Points;Remark\nzoe;${resigns.url};7;=1+1\ndan;${dead};;@x\nmia;;;late\n;${resigns.url}/2;;\n`;
  const { bots, classList } = readClass({ list: { text, name: "class.csv" }, allowMissing: true });
  const options = { classList, format: "swiss", rounds: 3, onDown: "skip", wakeMs: 200 };
  const run = await tournament([...bots, "greedy"], options);
  const expected = [
    { Name: "zoe", URL: resigns.url, Points: "7", Remark: "'=1+1", bot: "zoe", "vs greedy": "0", cause: "" },
    { Name: "dan", Remark: "'@x", rank: "", rating: "", games: "0", cause: run.down[0].cause },
    { Name: "mia", bot: "", rank: "", cause: "The row has no URL." },
    { Name: "", bot: "bot-1", rank: String(run.row("bot-1").rank), "c4arena points": String(run.row("bot-1").points) },
  ];
  expect(gradesIn(run.out)).toMatchObject(expected);
  expect(readFileSync(run.files.grades, "utf8")).toMatch(/^\ufeffName,URL,/);
  if (process.platform !== "win32") expect(statSync(run.files.grades).mode & 0o077).toBe(0);
  expect(await tournament([...bots, "greedy"], { ...options, out: run.out })).toMatchObject({ played: 0 });
  expect(gradesIn(run.out)).toMatchObject(expected);
  expect(() => readClass({ list: { text, name: "class.csv" } })).toThrow("the URL is missing");
});

test("without a class list each bot has a row, and grades that a teacher has changed are kept", async () => {
  const bots = [{ name: "a", play: anyLegal }, "random"];
  const { out, row, files } = await tournament(bots);
  expect(gradesIn(out)).toMatchObject([{ name: "a", "vs random": String(row("a").points / 2) }]);
  await tournament(bots, { out });
  const marked = readFileSync(files.grades, "utf8").replace("name,", "name,mark,").replace("\na,", "\na,A,");
  writeFileSync(files.grades, marked);
  await tournament(bots, { out });
  const kept = readdirSync(out).filter((name) => name.startsWith("grades-before"));
  expect(kept.map((name) => readFileSync(join(out, name), "utf8"))).toEqual([marked]);
});

test("a row without a hand-in keeps its URL's secret and concurrency, and is never named after another column", () => {
  const folder = writeFiles(scratch(), { "ada.py": "" });
  const secret = `whsec_${"a".repeat(32)}`;
  const rows = ["URL,Name,Secret,Concurrency", ",Ada", `http://ben.example,Ben,${secret},4`, "http://me:pw@x.example"];
  expect(readClass({ folder, list: { text: rows.join("\n"), name: "class.csv" } }).bots.slice(1)).toEqual([
    { name: "Ben", url: "http://ben.example", secret, concurrency: 4 },
    { url: "http://me:pw@x.example" },
  ]);
});

pythonTest(
  "one command takes 24 hand-ins through a Swiss and a playoff to grades",
  async () => {
    const students = Array.from({ length: 24 }, (_, at) => `Student ${String.fromCharCode(65 + at)}`);
    const source = (at) =>
      at === 5 ? "def broken(:" : pythonBot(`reply = r["legalMoves"][${at} % len(r["legalMoves"])]`);
    const folder = writeFiles(scratch(), {
      ...Object.fromEntries(students.map((name, at) => [`hand-ins/${name}_${900 + at}_file/bot.py`, source(at)])),
      "hand-ins/zipper.zip": "PK",
      "class.csv": ["Name,ID", ...[...students, "Zipper", "Nobody"].map((name, at) => `${name},00${at}`)].join("\r\n"),
    });
    const terms =
      "--format swiss --playoff 8 --games 2 --rules 4x4,connect3 --on-down skip --trust-bots --move-time 30s";
    const run = await cli(
      `tournament --bots hand-ins --bots class.csv ${terms} --analysis-time 0 --out cup`.split(" "),
      {
        cwd: folder,
      },
    );
    expect(run).toMatchObject({ code: 0, stderr: expect.stringContaining("Nobody 0025: No hand-in") });
    expect(run.stdout).toMatch(/Round 7.*Quarter-finals.*Third place.*c4arena export cup --out site\n$/s);
    const grades = gradesIn(join(folder, "cup"));
    expect(grades.map(({ Name }) => Name)).toEqual([...students, "Zipper", "Nobody"]);
    const ranks = grades.flatMap(({ rank }) => (rank ? Number(rank) : [])).sort((a, b) => a - b);
    expect([ranks.length, ...ranks.slice(0, 9)]).toEqual([23, 1, 2, 3, 4, 5, 5, 5, 5, 9]);
    expect(grades.filter(({ cause }) => cause)).toMatchObject([
      { Name: "Student F", ID: "005", games: "0", cause: expect.stringContaining("SyntaxError") },
      { Name: "Zipper", cause: expect.stringContaining("zipper.zip is no source file") },
      { Name: "Nobody", cause: "No hand-in was found for this row." },
    ]);
  },
  300_000,
);
