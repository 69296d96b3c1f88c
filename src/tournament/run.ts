import { rm } from "node:fs/promises";
import { join } from "node:path";
import type { Evidence } from "../../protocol/evidence.js";
import { DEFAULT_ANALYSIS_MS } from "../../protocol/limits.js";
import { splitVersion } from "../../protocol/names.js";
import type { TournamentSettings } from "../../protocol/plan.js";
import type { Tournament } from "../../protocol/results.js";
import { type BotSpec, readBotSpecs } from "../players/bot-specs.js";
import type { ProgramOptions } from "../players/program/limits.js";
import { requireSandbox } from "../players/program/sandbox.js";
import { type EstimateReport, estimateReports } from "../results/estimate-reports.js";
import { queriesOn, transcripts } from "../results/queries.js";
import type { Entrant } from "../scheduler/batch.js";
import type { StoredBot } from "../store/bots.js";
import type { StoredTournament } from "../store/competitions.js";
import { storageFault } from "../store/errors.js";
import type { ForfeitGroup } from "../store/forfeits.js";
import { openStore } from "../store/open-store.js";
import type { Store } from "../store/queries.js";
import { InputError } from "../support/errors.js";
import { Throttled } from "../support/throttled.js";
import type { NamedAbsence } from "./director.js";
import { checkAnchor, draftTournament } from "./draft.js";
import { type Enrolment, enterTournament, startAfresh } from "./enter.js";
import { type ClassList, gradesText } from "./grades.js";
import { LogFiles } from "./log-files.js";
import { loadBookFor } from "./opening-modes.js";
import {
  hasResults,
  keepEditedGrades,
  LOGS,
  newResultsFolder,
  type ResultFiles,
  writeResultFiles,
} from "./result-files.js";
import { causesOf, withNames } from "./run-grades.js";

export type Progress =
  | { type: "notice"; message: string }
  /** The table so far, at the start and then up to twice a second. It counts only games that are on disk. */
  | { type: "standings"; tournament: Tournament }
  | { type: "analysis"; analysed: number; games: number };

export interface TournamentOptions extends TournamentSettings, ProgramOptions {
  bots: readonly BotSpec[];
  /** The rows of `grades.csv`. A row's bot is one of `bots`, or its name. Default: a row for each bot. */
  classList?: ClassList<BotSpec> | undefined;
  /** How many games each bot plays at once, unless its own details say. Default 1. */
  concurrency?: number | undefined;
  /** How long the solver may analyse games at the end. Default 10,000; 0 turns it off. */
  analysisMs?: number | undefined;
  /** The results folder; one that holds a tournament is resumed. Default: a new one under `c4arena-results/`. */
  out?: string | undefined;
  /** Moves the results that `out` holds into a folder inside it, and starts again. */
  fresh?: boolean | undefined;
  /** Stops the run. It then resolves as `incomplete`, and games in play are abandoned, not forfeited. */
  signal?: AbortSignal | undefined;
  onProgress?: ((progress: Progress) => void) | undefined;
}

export interface TournamentResult extends Tournament {
  down: { name: string; cause: string; evidence?: Evidence | undefined }[];
  forfeits: ForfeitGroup[];
  /** For each bot that sent a `value`: how it held up against the solver's. */
  estimates: EstimateReport[];
  /** How many of the games this run played. With 0, all results are stored ones. */
  played: number;
  /** Games that the solver has yet to analyse. Running the tournament again goes on with them. */
  unanalysed: number;
  /** Absent if no game was played and no folder was named. */
  files?: ResultFiles | undefined;
}

const PROGRESS_GAP_MS = 500;

/** Loading the referee takes as long as opening the store on its thread, so the two overlap. */
const loadReferee = () =>
  Promise.all([import("../scheduler/engine.js"), import("../players/players.js"), import("./director.js")]);

async function play(
  store: Store,
  enrolment: Enrolment,
  { signal, onProgress, jobs, memoryBytes, trustBots }: TournamentOptions,
): Promise<{ tournament: StoredTournament; down: NamedAbsence[] }> {
  const [{ Engine, entrantOf }, { Players }, { Director }] = await loadReferee();
  const { tournament, bots } = await enterTournament(store, enrolment);
  const entrants = new Map(bots.map((bot) => [bot.versionId, entrantOf(bot)]));
  const stop = (): void => void engine.stop();
  const players = new Players({
    endpoints: enrolment.named.map((bot) => bot.endpoint),
    programs: { jobs, memoryBytes, trustBots, logs: join(enrolment.folder, LOGS) },
  });
  const engine = new Engine(store, players, () => {
    stop();
    return false;
  });
  const director = new Director(engine, tournament, {
    signal: engine.signal,
    lookUp: (id) => entrants.get(id) as Entrant,
    onNotice: enrolment.onNotice,
  });
  const logFiles = new LogFiles(
    join(enrolment.folder, LOGS),
    (id) => (entrants.get(id) as Entrant).name,
    enrolment.onNotice,
  );
  engine.on("stored", (...stored) => logFiles.add(...stored));
  let listenerError: { error: unknown } | undefined;
  const progress = new Throttled(
    async () =>
      onProgress?.({
        type: "standings",
        tournament: {
          ...(await queriesOn(store).tournamentReport(tournament.publicId, true)),
          waiting: director.waiting,
        },
      }),
    PROGRESS_GAP_MS,
    (error) => {
      listenerError = { error };
      stop();
    },
  );
  if (onProgress) engine.on("stored", () => progress.ask()).emit("stored", [], []);
  const watch = setInterval(() => onProgress && director.waiting.length > 0 && progress.ask(), 2 * PROGRESS_GAP_MS);
  if (signal?.aborted) stop();
  signal?.addEventListener("abort", stop);
  try {
    const status = await director.play();
    await store.write.changeTournament(tournament.id, { status, down: director.down });
    await progress.catchUp();
    if (listenerError) throw listenerError.error;
    return { tournament, down: director.absences };
  } finally {
    clearInterval(watch);
    signal?.removeEventListener("abort", stop);
    await Promise.all([progress.stop(), engine.stop(), logFiles.written]);
  }
}

/** Reads a bot's latest games. A results folder has one version of each bot. */
function latestGames(store: Store, competition: number): Parameters<typeof estimateReports>[1] {
  let bots: Promise<StoredBot[]> | undefined;
  return async (label, limit) => {
    bots ??= store.read.listBots();
    const bot = (await bots).find(({ name }) => name === splitVersion(label).name) as StoredBot;
    return (await store.read.findGames({ competition, bot: { id: bot.id } }, { limit })).games;
  };
}

/** Returns how many games are left unanalysed. */
async function analyse(
  store: Store,
  { analysisMs = DEFAULT_ANALYSIS_MS, signal, onProgress }: TournamentOptions,
): Promise<number> {
  const games = await store.report.countUnanalysed();
  if (games === 0 || analysisMs === 0 || signal?.aborted) return games;
  const [{ analyseStored }, { SolverPool }] = await Promise.all([
    import("../scheduler/analyse-stored.js"),
    import("../solver/pool.js"),
  ]);
  const pool = new SolverPool();
  const timeUp = new AbortController();
  const timer = setTimeout(() => timeUp.abort(), Math.min(analysisMs, 2 ** 31 - 1));
  let analysed = 0;
  const onStored = (records: unknown[]): void => {
    analysed += records.length;
    onProgress?.({ type: "analysis", analysed, games });
  };
  try {
    onStored([]);
    await analyseStored(store, pool, {
      signal: AbortSignal.any([timeUp.signal, ...(signal ? [signal] : [])]),
      onStored,
    });
  } finally {
    clearTimeout(timer);
    await pool.close();
  }
  return games - analysed;
}

/**
 * Plays a tournament, and keeps its games, transcripts and standings in a folder.
 *
 * @example
 * const { standings } = await runTournament({ bots: ["mine=http://127.0.0.1:8000", "greedy"], games: 20 });
 */
export async function runTournament(options: TournamentOptions): Promise<TournamentResult> {
  const draft = draftTournament(options, options.bots.length);
  const named = readBotSpecs(options.bots, draft.rules, options.concurrency);
  checkAnchor(
    draft,
    named.map(({ name }) => name),
  );
  const hasHandIns = named.some(({ endpoint }) => endpoint.kind === "program" && endpoint.program?.handIn);
  if (hasHandIns && !options.trustBots) await requireSandbox();
  const folder = options.out ?? (await newResultsFolder());
  const onNotice = (message: string): void => options.onProgress?.({ type: "notice", message });
  if (options.fresh && hasResults(folder)) onNotice(await startAfresh(folder));
  const [store] = await Promise.all([
    openStore({ folder, role: "owner" }),
    loadReferee().then(() => loadBookFor(draft)),
  ]);
  let isClutter = false;
  try {
    const { tournament, down } = await play(store, { settings: options, draft, named, folder, onNotice }, options);
    const unanalysed = await analyse(store, options);
    const report = await queriesOn(store).tournamentReport(tournament.publicId);
    isClutter = report.games === 0 && options.out === undefined;
    const forfeits = await store.read.forfeitGroups(tournament.id);
    const grades = gradesText(
      { ...report, down: await causesOf(store, report, down, forfeits) },
      options.classList && withNames(options.classList, options.bots, named),
    );
    await keepEditedGrades(store, folder, grades);
    return {
      ...report,
      down,
      played: report.games - tournament.games,
      forfeits,
      estimates: await estimateReports(report.standings, latestGames(store, tournament.id)),
      unanalysed,
      files: isClutter
        ? undefined
        : await writeResultFiles(folder, transcripts(store, { competition: tournament.id }, "centre"), report, grades),
    };
  } catch (error) {
    const fault = storageFault(error);
    throw fault ? new InputError(`Cannot use ${folder}. ${fault} Then resume with --out ${folder}`) : error;
  } finally {
    await store.close();
    if (isClutter) await rm(folder, { recursive: true });
  }
}
