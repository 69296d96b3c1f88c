import { runTournament, type TournamentResult } from "../../app/tournament/run.js";
import { counted } from "../../numbers.js";
import { limitHeapGrowth } from "../heap.js";
import { interruption } from "../interrupt.js";
import { liveDisplay } from "../live-display.js";
import { progressShownOn } from "../show-progress.js";
import { evidenceLines, printResults } from "../show-results.js";
import { printable, printJson, shellWord, tell } from "../terminal.js";
import { exitCodeOf, listedBots, settingsOf, type TournamentFlags } from "./flags.js";

/** What is left to do, and the command that does it. */
function advise({ status, down, games, unplayed, unanalysed, files }: TournamentResult, flags: TournamentFlags): void {
  for (const { name, evidence } of down) {
    if (evidence) tell(`\n${printable(name)} is down (${evidence.termination}):\n${evidenceLines(evidence)}`);
  }
  const out = flags.out === undefined && files ? ["--out", files.folder] : [];
  const command = printable(["c4arena", ...process.argv.slice(2), ...out].map(shellWord).join(" "));
  if (status === "finished") {
    if (unanalysed === 0 || flags.analysisTime === 0) return;
    tell(`\nNot analysed yet: ${counted(unanalysed, "game")}. To go on:\n  ${command} --analysis-time 10m`);
  } else if (games === 0 && down.length > 0) {
    tell(`\nNo game was played. Mend that, or add --on-down skip to play without whoever is down:\n  ${command}`);
  } else {
    tell(
      `\nThe tournament is incomplete${unplayed > 0 ? `, with ${counted(unplayed, "game")} unplayed` : ""}. To resume it:\n  ${command}`,
    );
  }
}

export async function playHere(named: string[], flags: TournamentFlags): Promise<void> {
  limitHeapGrowth();
  const bots = [...named, ...(await listedBots(flags.bots))];
  const settings = await settingsOf(flags);
  const display = await liveDisplay();
  const result = await runTournament({
    ...settings,
    bots,
    concurrency: flags.concurrency,
    analysisMs: flags.analysisTime,
    out: flags.out,
    signal: interruption(),
    onProgress: progressShownOn(display),
  }).finally(display.clear);

  const { files } = result;
  if (flags.json) printJson(result);
  else if (result.games > 0 && files) printResults(result, files, result.forfeits);
  advise(result, flags);
  process.exitCode = exitCodeOf(result);
}
