import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import type { Tournament } from "../../../protocol/results.js";
import type { Entrant } from "../../results/export-data.js";
import { type PageParameters, tournamentData } from "../../results/page-data.js";
import { queriesOn, transcripts } from "../../results/queries.js";
import { openResults, type Results } from "../../results/results.js";
import { findTournament } from "../../results/tournaments.js";
import { isPending, type StoredTournament } from "../../store/competitions.js";
import type { Store } from "../../store/queries.js";
import { InputError } from "../../support/errors.js";
import { standingsText } from "../../tournament/result-files.js";
import { type Asset, assetFolder, assetPath } from "../pages/assets.js";
import type { Page } from "../pages/site.js";
import { showPage } from "../pages/tournament-show.js";
import { tournamentPage } from "../pages/tournaments.js";
import { exportedLinks, type GameIndex, STANDINGS_FILE, TRANSCRIPTS_FILE } from "../views/exported.js";
import { botPath, type LinkTo, type Query, showPath, tournamentPath } from "../views/paths.js";
import { addData, addGames, analyseFor, unanalysedIn } from "./data-files.js";
import { exportedHtml } from "./layout.js";
import { readFrom } from "./open-source.js";
import type { ExportedSite, ExportOptions } from "./options.js";
import { type EntrantData, entrantPage, scriptedPage } from "./pages.js";
import { checkSiteFolder, SiteFolder } from "./site-folder.js";

const ASSETS: Asset[] = ["site.ts", "exported.tsx", "styles/site.css", "icon.svg"];

/** What every part of an export is written from, and where to. */
interface Job {
  site: SiteFolder;
  results: Results;
  stored: StoredTournament;
  report: Tournament;
  linkTo: LinkTo;
}

const addPage = ({ site, report, linkTo }: Job, file: string, page: Page): Promise<void> =>
  site.add(file, exportedHtml(file, page, report, linkTo));

async function addAssets({ site }: Job): Promise<void> {
  const named = ASSETS.map((source) => basename(assetPath(source)));
  const typeface = readdirSync(assetFolder()).filter((file) => file.startsWith("inter-"));
  for (const file of [...named, ...typeface]) await site.add(`assets/${file}`, readFileSync(join(assetFolder(), file)));
}

/** The tournament's page, and each further page of its tables that a link leads to. */
async function addTournamentPages(job: Job): Promise<void> {
  const { results, report, linkTo } = job;
  const path = tournamentPath(report.id);
  const wanted = new Map<string, Query>([[linkTo(path), {}]]);
  const noting: LinkTo = (to, query = {}) => {
    if (to === path && !wanted.has(linkTo(to, query))) wanted.set(linkTo(to, query), query);
    return linkTo(to, query);
  };
  noting.exported = true;
  const data = await tournamentData(results, report.id);
  for (const [file, { page = 1, columns = 1 }] of wanted) {
    const query = { page: String(page), columns: String(columns) } satisfies PageParameters;
    await addPage(job, file, tournamentPage({ ...data, report, pending: false, query }, noting));
  }
}

async function addBotPages(job: Job, entrants: Entrant[]): Promise<void> {
  const { results, stored, report, linkTo } = job;
  const places = new Map(report.standings.map(({ name, version }, at) => [`${name.split("@")[0]}@${version}`, at]));
  const placeOf = (name: string, version: number): number => places.get(`${name}@${version}`) ?? -1;
  for (const name of new Set(entrants.map((entrant) => entrant.name))) {
    const versions: EntrantData[] = [];
    for (const { bot: id, version, rivals } of entrants.filter((entrant) => entrant.name === name)) {
      const row = report.standings[placeOf(name, version)];
      if (!row) continue;
      const form = await queriesOn(results.source.store).recentForm({ id, name, version }, report.rules, stored.id);
      rivals.sort((one, other) => placeOf(one.opponent, one.version) - placeOf(other.opponent, other.version));
      versions.push({ row, bot: `${name}@${version}`, rivals, form });
    }
    if (versions.length > 0) await addPage(job, linkTo(botPath(name)), entrantPage(name, versions, report, linkTo));
  }
}

async function writeTournament(site: SiteFolder, results: Results, stored: StoredTournament, analysisMs: number) {
  const { store } = results.source;
  const queries = queriesOn(store);
  const [full, show, { label, entrants }] = await Promise.all([
    results.tournaments.get(stored.publicId),
    queries.showData(stored),
    queries.fieldOf(stored),
  ]);
  // Why a bot was down can name its address or its program.
  const report = { ...full, down: full.down.map(({ name }) => ({ name, cause: "" })) };
  const linkTo = exportedLinks(entrants);
  const job = { site, results, stored, report, linkTo };
  async function addPages(): Promise<void> {
    await addAssets(job);
    await addTournamentPages(job);
    await addBotPages(job, entrants);
    await addPage(job, linkTo(showPath(report.id)), showPage(show.summary, linkTo));
    await addPage(job, "game.html", scriptedPage("game", "A game"));
    await addPage(job, "games.html", scriptedPage("games", "Games"));
    await site.add(STANDINGS_FILE, standingsText(report));
  }
  const unanalysed = unanalysedIn(show);
  const [analysed] = await Promise.all([
    analyseFor(analysisMs, unanalysed, results),
    addPages(),
    site.add(TRANSCRIPTS_FILE, transcripts(store, { competition: stored.id }, "centre")),
  ]);
  // The games are read last, so that those of a running tournament include all that the pages name.
  const chunks = await addGames(site, store, stored.id, analysed);
  const versions = entrants.map(({ rivals: _, ...version }) => version);
  await addData(site, "index", { competition: label, entrants: versions, chunks } satisfies GameIndex);
  await addData(site, "show", show);
  const games = chunks.reduce((sum, chunk) => sum + chunk.red.length, 0);
  return {
    id: report.id,
    name: report.name,
    status: report.status,
    games,
    unanalysed: unanalysed.length - analysed.size,
  };
}

async function chooseTournament(store: Store, id: string | undefined): Promise<[StoredTournament, boolean]> {
  if (id !== undefined) return [await findTournament(store, id), false];
  const all = await store.read.findTournaments();
  if (all.length === 0) throw new InputError("There is no tournament to export. A ladder's games can be downloaded.");
  return [all.find(({ games }) => games > 0) ?? all[0], all.length > 1];
}

export async function writeSite(options: ExportOptions & { analysisMs: number }): Promise<ExportedSite> {
  const { out, analysisMs } = options;
  checkSiteFolder(out);
  return readFrom(options, async (store) => {
    const [stored, hasOthers] = await chooseTournament(store, options.tournament);
    if (isPending(stored)) throw new InputError("That tournament has not started, so there is nothing to export yet.");
    const [results, site] = [await openResults(store), new SiteFolder(out)];
    try {
      const written = await writeTournament(site, results, stored, analysisMs);
      await site.publish();
      return { ...written, hasOthers, index: join(out, "index.html"), files: site.files.size, bytes: site.bytes };
    } finally {
      site.close();
      await results.close();
    }
  });
}
