import type { BlunderResults, CheckReport, Finding, LevelScore, MisjudgedResults } from "../../check/report.js";
import { misjudgementText } from "../../solver/estimates.js";
import { counted } from "../../support/numbers.js";
import { showDuration } from "../options.js";
import { table } from "../table.js";
import { paint, printable } from "../terminal.js";
import { exampleLines } from "./show-example.js";

const MAX_BLUNDERS_SHOWN = 5;

const section = (title: string, lines: string[]): string =>
  [title, ...lines.map((line) => (line === "" ? "" : `  ${line}`))].join("\n");

function protocolText({ protocol }: CheckReport): string {
  const rows = protocol.map(({ title, asked, failed }) => [
    title,
    asked,
    failed === 0 ? paint("green", "ok") : paint("red", `${failed} failed`),
  ]);
  return table(["Protocol", "Requests", ""], rows, [0, 2]);
}

function skillText(skill: LevelScore[]): string[] {
  if (skill.length === 0) return [];
  const percent = (part: number, whole: number): string => `${Math.round((100 * part) / whole)}%`;
  const rows = skill.map(({ title, solved, asked, byChance }) => [
    title,
    `${solved}/${asked}`,
    percent(solved, asked),
    percent(byChance, asked),
  ]);
  return [table(["Skill", "Solved", "Score", "By chance"], rows, [0])];
}

function easiestMiss(skill: LevelScore[]): string[] {
  const missed = skill.find(({ miss }) => miss);
  if (!missed?.miss) return [];
  return [section(paint("bold", `Easiest miss: ${missed.title}`), exampleLines(missed.miss))];
}

function findingText({ severity, code, cause, fix, example }: Finding): string {
  const title = severity === "error" ? paint(["bold", "red"], "Error") : paint(["bold", "yellow"], "Warning");
  const lines = [printable(cause), `Fix: ${printable(fix)}`, ...(example ? ["", ...exampleLines(example)] : [])];
  return section(`${title} (${code})`, lines);
}

function blundersText({ games, partlyAnalysed, found, avoided, failed }: BlunderResults): string[] {
  const shown = failed.slice(0, MAX_BLUNDERS_SHOWN).map(({ game, player, same, example }) => {
    const title = paint(["bold", "red"], same ? "Blunder repeated" : "Another blunder");
    const where = `${player} in game ${game}, stone ${example.moves.length + 1}`;
    return section(`${title}: ${printable(where)}`, exampleLines(example));
  });
  const counts = [
    failed.length > shown.length && `${failed.length - shown.length} more are not shown; --json lists them all.`,
    `${counted(found, "blunder")} in ${counted(games, "game")}${found > 0 ? `: the bot now avoids ${avoided}` : ""}.`,
    partlyAnalysed > 0 &&
      `${counted(partlyAnalysed, "game")} could be analysed only in part. A longer --analysis-time may find more.`,
  ];
  return [...shown, counts.filter(Boolean).join("\n")];
}

function misjudgedText({ found, failed }: MisjudgedResults): string[] {
  const shown = failed.slice(0, MAX_BLUNDERS_SHOWN).map(({ game, player, example, ...values }) => {
    const where = `${player} in game ${game}, stone ${example.moves.length + 1}`;
    const title = `${paint(["bold", "red"], "Misjudged again")}: ${printable(where)}`;
    return section(title, [misjudgementText(values), ...exampleLines(example)]);
  });
  return [...shown, `${counted(found, "misjudged position")}: the bot is still sure and wrong in ${failed.length}.`];
}

function verdictOf({ passed, findings, blunders, misjudged }: CheckReport): string {
  const errors = findings.filter(({ severity }) => severity === "error").length;
  const warnings = findings.length > errors ? ` See the ${counted(findings.length - errors, "warning")} above.` : "";
  if (passed) {
    const what = blunders ? "no blunder was repeated" : "the bot follows the protocol";
    return `${paint(["bold", "green"], "Passed")}: ${what}.${warnings}`;
  }
  const what =
    errors > 0
      ? `the bot would forfeit games. Fix the ${errors === 1 ? "error" : "errors"} above and check again`
      : blunders?.failed.length || !misjudged
        ? `the bot still blunders in ${counted(blunders?.failed.length ?? 0, "position")}`
        : `the bot still misjudges ${counted(misjudged.failed.length, "position")}`;
  return `${paint(["bold", "red"], "Failed")}: ${what}.`;
}

/** The report for a terminal: the figures, then what to do about them, then the verdict. */
export function reportText(report: CheckReport): string {
  const { bot, rules, clock, seed, times, skill, blunders, findings } = report;
  const terms = `${showDuration(clock.moveMs)} a move + ${showDuration(clock.bankMs)} bank`;
  const sections = [
    printable(blunders ? `${bot}, ${terms}` : `${bot} on ${rules}, ${terms}, seed ${seed}`),
    blunders ? [] : protocolText(report),
    times ? `${paint("bold", "Reply times")}: median ${times.medianMs} ms, slowest ${times.slowestMs} ms` : [],
    skillText(skill),
    findings.length > 0 ? findings.map(findingText) : easiestMiss(skill),
    blunders ? blundersText(blunders) : [],
    report.misjudged ? misjudgedText(report.misjudged) : [],
    report.requests ? `This quick check made ${counted(report.requests, "request")}.` : [],
    verdictOf(report),
  ];
  return `${sections.flat().join("\n\n")}\n`;
}
