import { existsSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import type { TournamentRequest } from "../../../protocol/api.js";
import { newResultsFolder, writeResultFiles } from "../../app/tournament/result-files.js";
import { UsageError } from "../../game/errors.js";
import { arenaClient } from "../arena-client.js";
import { interruption } from "../interrupt.js";
import { liveDisplay } from "../live-display.js";
import { progressShownOn } from "../show-progress.js";
import { printResults } from "../show-results.js";
import { printable, printJson, tell } from "../terminal.js";
import { exitCodeOf, listedBots, settingsOf, type TournamentFlags } from "./flags.js";

/** Plays a tournament between an arena's bots, and downloads its files. `given` names the flags that were typed. */
export async function playThere(
  named: string[],
  flags: TournamentFlags,
  server: string,
  given: (flag: string) => boolean,
): Promise<void> {
  const bots = [...named, ...(await listedBots(flags.bots)).map(({ name, url }) => name ?? url ?? "")];
  if (bots.some((name) => name.includes("://")))
    throw new UsageError("With --server a bot is its name in that arena. Enter it first: c4arena submit NAME URL");
  if (flags.concurrency !== undefined)
    throw new UsageError(
      "With --server each bot has the concurrency that it was submitted with. Leave --concurrency out.",
    );
  if (flags.out !== undefined && existsSync(join(flags.out, "games.c4n"))) {
    throw new UsageError(`${flags.out} holds the results of another tournament. Choose another --out.`);
  }
  const { moveMs, bankMs, ...settings } = await settingsOf(flags);
  // The arena's own clock is the default, since only games at that clock are rated.
  const clock = { moveMs: given("moveTime") ? moveMs : undefined, bankMs: given("bank") ? bankMs : undefined };
  const openings =
    typeof settings.openings === "object"
      ? settings.openings.map(({ rules, moves }) => ({ rules, moves }))
      : settings.openings;
  const arena = arenaClient({ server, token: flags.token });
  const { id } = await arena.startTournament({ bots, ...settings, ...clock, openings } as TournamentRequest);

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
