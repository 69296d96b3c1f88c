import { mkdir } from "node:fs/promises";
import type { TournamentRequest } from "../../../protocol/api.js";
import { downText } from "../../../protocol/remarks.js";
import type { Tournament } from "../../../protocol/results.js";
import type { ArenaClient } from "../../client/client.js";
import type { BotDetails } from "../../players/bot-specs.js";
import { estimateReports } from "../../results/estimate-reports.js";
import { UsageError } from "../../support/errors.js";
import type { Class } from "../../tournament/class-list/class.js";
import { draftTournament } from "../../tournament/draft.js";
import { startAfresh } from "../../tournament/enter.js";
import { gradesText } from "../../tournament/grades.js";
import {
  hasResults,
  newResultsFolder,
  type ResultFiles,
  writeRecords,
  writeResultFiles,
} from "../../tournament/result-files.js";
import { arenaClient } from "../arena-client.js";
import { refusePrograms } from "../connect/refuse-programs.js";
import { interruption } from "../interrupt.js";
import { liveDisplay } from "../live-display.js";
import { progressShownOn } from "../show-progress.js";
import { printResults } from "../show-results.js";
import { thoughtsText } from "../show-thoughts.js";
import { printable, printJson, tell } from "../terminal.js";
import { classOf, exitCodeOf, settingsOf, type TournamentFlags } from "./flags.js";

/** Leaves a tournament to the arena, and prints its id. */
async function schedule(
  request: TournamentRequest,
  { out, token, json }: TournamentFlags,
  server: string,
): Promise<void> {
  if (!request.startAt) throw new UsageError("An open tournament needs --start-at, until which bots can enter.");
  if (out !== undefined)
    throw new UsageError("A scheduled tournament has no results yet. Leave --out out, and use c4arena download later.");
  const arena = arenaClient({ server, token });
  const { id } = await arena.startTournament(request);
  const tournament = await arena.tournament(id);
  if (json) return printJson(tournament);
  tell(printable(`${tournament.name} starts by itself: ${new Date(request.startAt)}`));
  if (request.open) tell(printable(`Until then, owners enter on its page or with: c4arena enter NAME ${id}`));
  process.stdout.write(`${printable(id)}\n`);
}

const nameOf = (bot: BotDetails | string): string => (typeof bot === "string" ? bot : (bot.name ?? bot.url ?? ""));

/** Without a class list of its own, the admin's run gets the arena's grades, which have the list of its invitations. */
async function gradesOf(arena: ArenaClient, result: Tournament, list: Class["classList"]): Promise<string> {
  const own = gradesText(result, {
    ...list,
    rows: list.rows.map((row) => ({ ...row, bot: row.bot && nameOf(row.bot) })),
  });
  return list.columns.length > 0 ? own : arena.table(result.id, "grades").catch(() => own);
}

async function download(
  arena: ArenaClient,
  result: Tournament,
  list: Class["classList"],
  folder: string,
): Promise<ResultFiles> {
  const { id: tournament } = result;
  await mkdir(folder, { recursive: true });
  const grades = await gradesOf(arena, result, list);
  const files = await writeResultFiles(folder, await arena.transcripts({ tournament }), result, grades);
  return { ...files, records: await writeRecords(folder, await arena.transcripts({ tournament, format: "jsonl" })) };
}

/** Plays a tournament between an arena's bots, and downloads its files. */
export async function playThere(named: string[], flags: TournamentFlags, server: string): Promise<void> {
  const { bots: listed, classList } = await classOf(flags);
  refusePrograms([...named, ...listed]);
  const bots = [...named, ...listed.map(nameOf)];
  if (bots.some((name) => name.includes("://")))
    throw new UsageError("With --server a bot is its name in that arena. Enter it first: c4arena submit NAME URL");
  if (flags.concurrency !== undefined)
    throw new UsageError(
      "With --server each bot has the concurrency that it was submitted with. Leave --concurrency out.",
    );
  if (flags.out !== undefined && !flags.fresh && hasResults(flags.out))
    throw new UsageError(`${flags.out} holds the results of another tournament. Choose another --out, or add --fresh.`);
  const settings = await settingsOf(flags);
  const { startAt, open } = flags;
  if (startAt || open) return schedule({ bots, ...settings, startAt, open }, flags, server);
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
  const files = folder ? await download(arena, result, classList, folder) : undefined;
  const estimates = await estimateReports(
    result.standings,
    async (bot, limit) => (await arena.games({ bot, tournament: id, limit })).games,
  );
  if (flags.json) printJson({ ...result, estimates, files });
  else if (files)
    printResults(
      result,
      files,
      ["ARENA-DATA-FOLDER", "--tournament", id],
      [],
      thoughtsText(result.standings, estimates, { server }),
    );
  for (const down of result.down) tell(printable(downText(down)));
  if (result.status !== "finished")
    tell(printable(`The tournament is ${result.status}. To resume it: POST /api/v1/tournaments/${id}/resume`));
  process.exitCode = exitCodeOf(result);
}
