import { mkdir } from "node:fs/promises";
import { UsageError } from "../../support/errors.js";
import { draftTournament } from "../../tournament/draft.js";
import { startAfresh } from "../../tournament/enter.js";
import { hasResults, newResultsFolder, writeResultFiles } from "../../tournament/result-files.js";
import { arenaClient } from "../arena-client.js";
import { interruption } from "../interrupt.js";
import { liveDisplay } from "../live-display.js";
import { progressShownOn } from "../show-progress.js";
import { printResults } from "../show-results.js";
import { printable, printJson, tell } from "../terminal.js";
import { exitCodeOf, listedBots, settingsOf, type TournamentFlags } from "./flags.js";

/** Plays a tournament between an arena's bots, and downloads its files. */
export async function playThere(named: string[], flags: TournamentFlags, server: string): Promise<void> {
  const bots = [...named, ...(await listedBots(flags.bots)).map(({ name, url }) => name ?? url ?? "")];
  if (bots.some((name) => name.includes("://")))
    throw new UsageError("With --server a bot is its name in that arena. Enter it first: c4arena submit NAME URL");
  if (flags.concurrency !== undefined)
    throw new UsageError(
      "With --server each bot has the concurrency that it was submitted with. Leave --concurrency out.",
    );
  if (flags.out !== undefined && !flags.fresh && hasResults(flags.out))
    throw new UsageError(`${flags.out} holds the results of another tournament. Choose another --out, or add --fresh.`);
  const settings = await settingsOf(flags);
  // Wrong usage is refused here, with its own exit status.
  draftTournament({ ...settings, openings: "none" }, bots.length);
  if (flags.out !== undefined && hasResults(flags.out)) tell(printable(await startAfresh(flags.out)));
  const arena = arenaClient({ server, token: flags.token });
  const { id } = await arena.startTournament({ bots, ...settings });

  const display = await liveDisplay();
  const show = progressShownOn(display);
  display.note(printable(`Tournament ${id} is running. Ctrl-C cancels it.`));
  interruption().addEventListener("abort", () =>
    arena.cancelTournament(id).catch((error: Error) => display.note(printable(error.message))),
  );
  const result = await arena
    .waitForTournament(id, (tournament) => show({ type: "standings", tournament }))
    .finally(display.clear);

  const folder = result.games === 0 ? undefined : (flags.out ?? (await newResultsFolder()));
  if (folder) await mkdir(folder, { recursive: true });
  const files = folder
    ? await writeResultFiles(folder, await arena.transcripts({ tournament: id }), result.standings)
    : undefined;
  if (flags.json) printJson({ ...result, files });
  else if (files) printResults(result, files);
  for (const { name, cause } of result.down) tell(printable(`${name}: ${cause}`));
  if (result.status !== "finished")
    tell(printable(`The tournament is ${result.status}. To resume it: POST /api/v1/tournaments/${id}/resume`));
  process.exitCode = exitCodeOf(result);
}
