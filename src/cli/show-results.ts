import type { Evidence } from "../../protocol/evidence.js";
import { fewOpenings } from "../../protocol/remarks.js";
import type { Tournament, TournamentStanding } from "../../protocol/results.js";
import type { ForfeitGroup } from "../store/forfeits.js";
import { counted, percent } from "../support/numbers.js";
import type { ResultFiles } from "../tournament/result-files.js";
import { showDuration } from "./options.js";
import { drawBracket } from "./rounds/draw-bracket.js";
import { drawSwiss } from "./rounds/draw-swiss.js";
import { table } from "./table.js";
import { paint, printable, shellWord } from "./terminal.js";

const MAX_CROSSTABLE_BOTS = 40;
/** For output that does not go to a terminal. */
const DEFAULT_WIDTH = 120;
const BODY_CHARACTERS = 120;

const signed = (number: number): string => `${number < 0 ? "" : "+"}${number.toFixed(1)}`;

interface Column {
  head: string;
  cell(row: TournamentStanding): string | number;
  /** A column that says nothing about anyone is left out. */
  matters?(row: TournamentStanding): boolean;
}

const COLUMNS: Column[] = [
  { head: "#", cell: (row) => row.rank },
  { head: "Bot", cell: (row) => printable(row.name) },
  { head: "Points", cell: (row) => row.points.toFixed(1) },
  { head: "Games", cell: (row) => row.games },
  { head: "W-D-L", cell: (row) => `${row.wins}-${row.draws}-${row.losses}` },
  { head: "Byes", cell: (row) => row.byes ?? 0, matters: (row) => row.byes !== undefined },
  { head: "Walkovers", cell: (row) => row.walkovers ?? 0, matters: (row) => row.walkovers !== undefined },
  { head: "Forfeits", cell: (row) => row.forfeits, matters: (row) => row.forfeits > 0 },
  { head: "Retries", cell: (row) => row.retries ?? 0, matters: (row) => row.retries !== undefined },
  { head: "Unplayed", cell: (row) => row.unplayed, matters: (row) => row.unplayed > 0 },
  {
    head: "Rating",
    cell: (row) => `${row.rating} ${row.pinned ? "pinned" : `±${Math.round((row.high - row.low) / 2)}`}`,
  },
  {
    head: "Accuracy (games)",
    cell: (row) => (row.accuracy === null ? "-" : `${percent(row.accuracy)} (${row.accuracyGames})`),
    matters: (row) => row.accuracy !== null,
  },
  { head: "Reply", cell: (row) => (row.replyMs === null ? "-" : `${row.replyMs.toFixed(1)} ms`) },
];

export function standingsTable(standings: TournamentStanding[], stream?: NodeJS.WriteStream): string {
  const columns = COLUMNS.filter(({ matters }) => !matters || standings.some(matters));
  return table(
    columns.map(({ head }) => head),
    standings.map((row) => columns.map(({ cell }) => cell(row))),
    [1],
    stream,
  );
}

function crosstable({ standings, crosstable: cells }: Tournament): string {
  if (standings.length > MAX_CROSSTABLE_BOTS)
    return `The crosstable of over ${MAX_CROSSTABLE_BOTS} bots is only in --json.`;
  const rows = standings.map(({ name }, at) => [
    at + 1,
    printable(name),
    ...cells[at].map(({ points, games }, other) => (other === at ? "·" : games === 0 ? "-" : points)),
  ]);
  return table(["", "Points against", ...standings.map((_, at) => String(at + 1))], rows, [1]);
}

export function sprtLine({ verdict, llr, lower, upper }: NonNullable<Tournament["sprt"]>): string {
  return `SPRT: ${verdict}. Log likelihood ratio ${llr.toFixed(2)}, with bounds ${lower.toFixed(2)} and ${upper.toFixed(2)}.`;
}

function remarks(tournament: Tournament): string {
  const { match, sprt, repeats, games } = tournament;
  const lines = [
    match &&
      `${printable(match.bot)} against ${printable(match.opponent)}: ${signed(match.elo)} ± ${match.error95.toFixed(1)} Elo (95%), likelihood of superiority ${percent(match.los)}.`,
    sprt && sprtLine(sprt),
    (repeats > 0 || match) && `Exact repeats, which narrow no interval: ${repeats} of ${counted(games, "game")}.`,
    fewOpenings(tournament),
  ];
  return lines.filter(Boolean).join("\n");
}

/** The cause, the start of the reply and the likely fix, indented. */
export function evidenceLines({ cause, body, log, fix }: Evidence): string {
  const excerpt = body && printable(body.trim().slice(0, BODY_CHARACTERS)) + (body.length > BODY_CHARACTERS ? "…" : "");
  const printed = log?.split(/\r?\n/).map((line) => `| ${printable(line.replaceAll("\t", "  ").slice(0, 200))}`) ?? [];
  return [printable(cause), excerpt && `Reply: ${excerpt}`, ...printed, `Fix: ${fix}`]
    .flatMap((line) => (line ? `    ${line}` : []))
    .join("\n");
}

function forfeitList(forfeits: ForfeitGroup[]): string {
  const entries = forfeits.map(
    ({ name, count, game, evidence }) =>
      `  ${printable(name)}: ${counted(count, "game")} by ${evidence.termination}, first ${game}\n${evidenceLines(evidence)}`,
  );
  return entries.length === 0 ? "" : [paint("bold", "Forfeits"), ...entries].join("\n");
}

/** The main stage, and then any playoff. */
function stages(tournament: Tournament): string[] {
  const { format, rounds } = tournament;
  const width = process.stdout.columns || DEFAULT_WIDTH;
  const [main, playoff] = ["main", "playoff"].map((stage) => rounds.filter((round) => round.stage === stage));
  const first =
    format === "swiss"
      ? drawSwiss(tournament, main, width)
      : format === "knockout"
        ? drawBracket(main, width)
        : crosstable(tournament);
  return [first, drawBracket(playoff, width)];
}

/** `source` has the words that tell `c4arena export` where the tournament is stored. */
export function printResults(
  tournament: Tournament,
  files: ResultFiles,
  source: string[],
  forfeits: ForfeitGroup[] = [],
  thoughts = "",
): void {
  const { name, games, rules, clock, openings, seed, rankedBy, standings } = tournament;
  const terms = [
    `${counted(games, "game")} on ${rules}`,
    `${showDuration(clock.moveMs)} a move + ${showDuration(clock.bankMs)} bank`,
    openings === "none"
      ? "no openings"
      : openings === "file"
        ? "listed openings"
        : `${openings} openings, seed ${printable(seed)}`,
    rankedBy === "bracket" ? "ranked by how far each came" : `ranked by ${rankedBy}`,
  ];
  const places = [
    `Transcripts: ${files.transcripts}`,
    ...(files.records ? [`Records:     ${files.records}`] : []),
    `Standings:   ${files.standings}`,
    `Grades:      ${files.grades}`,
    `For a site:  ${["c4arena", "export", ...source, "--out", "site"].map(shellWord).join(" ")}`,
  ];
  const sections = [
    `${paint("bold", printable(name))}\n${terms.join(" · ")}`,
    standingsTable(standings),
    ...stages(tournament),
    remarks(tournament),
    thoughts,
    forfeitList(forfeits),
    places.map(printable).join("\n"),
  ];
  process.stdout.write(`${sections.filter(Boolean).join("\n\n")}\n`);
}
