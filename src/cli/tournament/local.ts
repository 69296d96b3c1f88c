import { commandLineBot } from "../../players/command-line-bot.js";
import { counted } from "../../support/numbers.js";
import { runTournament, type TournamentResult } from "../../tournament/run.js";
import { interruption } from "../interrupt.js";
import { liveDisplay } from "../live-display.js";
import { programOptionsOf } from "../program-options.js";
import { progressShownOn } from "../show-progress.js";
import { evidenceLines, printResults } from "../show-results.js";
import { thoughtsText } from "../show-thoughts.js";
import { printable, printJson, tell } from "../terminal.js";
import { classOf, exitCodeOf, settingsOf, type TournamentFlags } from "./flags.js";
import { resumeCommand } from "./resume-command.js";

const LONGER_ANALYSIS_MS = 600_000;

/** What is left to do, and the command that does it. */
function advise({ status, down, games, unplayed, unanalysed, files }: TournamentResult, flags: TournamentFlags): void {
  for (const { name, evidence } of down) {
    if (evidence) tell(`\n${printable(name)} is down (${evidence.termination}):\n${evidenceLines(evidence)}`);
  }
  const out = flags.out === undefined && files ? { "--out": files.folder } : undefined;
  const command = (changes = {}): string => resumeCommand(process.argv.slice(2), { ...out, ...changes });
  if (status === "finished") {
    if (unanalysed === 0 || flags.analysisTime === 0) return;
    const longer = flags.analysisTime < LONGER_ANALYSIS_MS ? { "--analysis-time": "10m" } : {};
    tell(`\nNot analysed yet: ${counted(unanalysed, "game")}. To go on:\n${command(longer)}`);
  } else if (games === 0 && down.length > 0) {
    tell(`\nNo game was played. Mend that, or add --on-down skip to play without whoever is down:\n${command()}`);
  } else {
    const left = unplayed > 0 ? `, with ${counted(unplayed, "game")} unplayed` : "";
    tell(`\nThe tournament is incomplete${left}. To resume it:\n${command()}`);
  }
}

function warnOfStoredResults({ status, played, sprt, createdAt }: TournamentResult): void {
  if (status !== "finished" || played > 0) return;
  const what = sprt ? "This is the stored verdict" : "These are the stored results";
  tell(
    `\nThis run played no game. ${what} of the tournament begun on ${createdAt.slice(0, 10)}. To test the bots as they are now, add --fresh.`,
  );
}

export async function playHere(named: string[], flags: TournamentFlags): Promise<void> {
  const { bots: listed, classList } = await classOf(flags);
  const bots = [...named.map(commandLineBot), ...listed];
  const settings = await settingsOf(flags);
  const display = await liveDisplay();
  const result = await runTournament({
    ...settings,
    ...programOptionsOf(flags),
    bots,
    classList,
    concurrency: flags.concurrency,
    analysisMs: flags.analysisTime,
    out: flags.out,
    fresh: flags.fresh,
    signal: interruption(),
    onProgress: progressShownOn(display),
  }).finally(display.clear);

  const { files } = result;
  if (flags.json) printJson(result);
  else if (result.games > 0 && files)
    printResults(
      result,
      files,
      [files.folder],
      result.forfeits,
      thoughtsText(result.standings, result.estimates, files),
    );
  warnOfStoredResults(result);
  advise(result, flags);
  process.exitCode = exitCodeOf(result);
}
