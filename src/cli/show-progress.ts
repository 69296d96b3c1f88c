import { fewOpenings, someNames } from "../../protocol/remarks.js";
import type { Tournament } from "../../protocol/results.js";
import { count, counted } from "../support/numbers.js";
import type { Progress } from "../tournament/run.js";
import { bar, type LiveDisplay } from "./live-display.js";
import { sprtLine, standingsTable } from "./show-results.js";
import { printable } from "./terminal.js";

/** The lines of a frame that are not standings. */
const FRAME_LINES = 6;
const ESTIMATE_AFTER_MS = 2000;

const roughly = (seconds: number): string =>
  seconds < 90
    ? `${Math.ceil(seconds)} s`
    : seconds < 5400
      ? `${Math.round(seconds / 60)} min`
      : `${Math.round(seconds / 3600)} h`;

/** Shows a tournament's progress events. */
export function progressShownOn(display: LiveDisplay): (progress: Progress) => void {
  let first: { games: number; at: number } | undefined;

  function showStandings({
    games,
    unplayed,
    standings,
    sprt,
    rounds,
    mainRounds,
    gamesPerPairing,
    waiting = [],
  }: Tournament): void {
    first ??= { games, at: performance.now() };
    const elapsedMs = performance.now() - first.at;
    const played = games - first.games;
    const total = games + unplayed;
    const canEstimate = played > 0 && unplayed > 0 && elapsedMs > ESTIMATE_AFTER_MS;
    const left = canEstimate ? `, about ${roughly((unplayed * elapsedMs) / played / 1000)} left` : "";
    const done = gamesPerPairing === null ? counted(games, "game") : `${count(games)} of ${counted(total, "game")}`;
    const waking = played === 0 && unplayed > 0 ? ", waking the bots" : "";
    const round = rounds.at(-1);
    const isStaged = round && (mainRounds > 1 || round.stage === "playoff");
    const line = `${isStaged ? `${round.title}: ` : ""}${done}${left}${waiting.length > 0 ? `, waiting for ${printable(someNames(waiting))} to answer` : waking}`;
    display.show(sprt ? `${line}. ${sprtLine(sprt)}` : line, () => {
      const head = sprt ? `${line}\n${sprtLine(sprt)}` : `${bar(games, total)} ${line}`;
      const rows = standings
        .slice(0, Math.max(1, process.stderr.rows - FRAME_LINES))
        .map((row) => ({ ...row, unplayed: 0 }));
      return games === 0 ? head : `${head}\n\n${standingsTable(rows, process.stderr)}`;
    });
  }

  return (progress) => {
    if (progress.type === "notice") display.note(printable(progress.message));
    else if (progress.type === "standings") {
      const warning = !first && progress.tournament.unplayed > 0 && fewOpenings(progress.tournament);
      if (warning) display.note(warning);
      showStandings(progress.tournament);
    } else {
      const line = `Analysed ${count(progress.analysed)} of ${counted(progress.games, "game")}`;
      display.show(line, () => `${bar(progress.analysed, progress.games)} ${line}`);
    }
  };
}
