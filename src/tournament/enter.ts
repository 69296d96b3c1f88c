import { isDeepStrictEqual } from "node:util";
import { nameKey } from "../../protocol/names.js";
import type { Plan, TournamentSettings } from "../../protocol/plan.js";
import { mainRounds } from "../formats/extent.js";
import { FORMATS } from "../formats/index.js";
import type { PairedRound } from "../formats/stage.js";
import type { NamedBot } from "../players/bot-specs.js";
import { parseEndpoint } from "../players/endpoints/index.js";
import { queriesOn } from "../results/queries.js";
import type { StoredBot } from "../store/bots.js";
import type { StoredTournament } from "../store/competitions.js";
import { openStore } from "../store/open-store.js";
import type { Store } from "../store/queries.js";
import { UsageError } from "../support/errors.js";
import { counted } from "../support/numbers.js";
import type { Draft } from "./draft.js";
import { refuseForeignFiles, setAside } from "./result-files.js";

export interface Enrolment {
  settings: TournamentSettings;
  draft: Draft;
  named: NamedBot[];
  folder: string;
  onNotice(message: string): void;
}

const showOpenings = (openings: Plan["openings"]): string =>
  typeof openings === "string" ? openings : `a list of ${openings.length}`;

const WAY_ON = "or add --fresh to set its results aside and start again.";

function refuseDifferences(differences: (string | false)[], folder: string): void {
  const terms = differences.filter(Boolean).join(" and ");
  if (terms) throw new UsageError(`The tournament in ${folder} has ${terms}. Give the same to resume it, ${WAY_ON}`);
}

/** Once a round is stored, all later ones rest on it, so what shaped it cannot change. */
function refuseOtherRounds({ plan }: StoredTournament, rounds: PairedRound[], names: string[], enrolment: Enrolment) {
  const { settings, named, folder } = enrolment;
  if (rounds.length === 0) return;
  const count = mainRounds(plan, plan.entrants.length);
  const differs = (given: number | undefined, stored: unknown): boolean => given !== undefined && given !== stored;
  const differences = [
    differs(settings.games, plan.gamesPerPairing) && `matches of ${plan.gamesPerPairing} games`,
    differs(settings.rounds, count) && counted(count, "round"),
    differs(settings.playoff, plan.playoff) &&
      rounds.some(({ stage }) => stage === "playoff") &&
      `a playoff of ${plan.playoff}`,
  ];
  refuseDifferences(differences, folder);
  const entered = new Set(names.map(nameKey));
  const late = named.flatMap(({ name }) => (entered.has(nameKey(name)) ? [] : name));
  if (late.length === 0) return;
  throw new UsageError(
    `The tournament in ${folder} has been paired without ${late.join(" and ")}, and nobody can join it now. Give only its own bots to resume it, ${WAY_ON}`,
  );
}

/** Games played on other terms could not stand in one table. `names` are the stored entrants'. */
function refuseOtherTerms(stored: StoredTournament, names: string[], enrolment: Enrolment): void {
  const { settings, draft, named, folder } = enrolment;
  const { rules, clock, plan } = stored;
  const isSameFormat = draft.plan.format === plan.format;
  const subjects = names.slice(0, FORMATS[plan.format].subjects ?? 0);
  const differences = [
    draft.rules !== rules && `the rules ${rules}`,
    draft.clock.moveMs !== clock.moveMs && `a move time of ${clock.moveMs}ms`,
    draft.clock.bankMs !== clock.bankMs && `a bank of ${clock.bankMs}ms`,
    settings.openings !== undefined &&
      !isDeepStrictEqual(draft.plan.openings, plan.openings) &&
      `other openings (${showOpenings(plan.openings)})`,
    settings.seed !== undefined && draft.plan.seed !== plan.seed && `the seed ${plan.seed}`,
    draft.plan.retries !== plan.retries && `--retries ${plan.retries ?? 0}`,
    !isSameFormat && `the format ${plan.format}`,
    isSameFormat && String(draft.plan.sprt) !== String(plan.sprt) && `the SPRT bounds ${plan.sprt}`,
    isSameFormat &&
      subjects.some((name, at) => nameKey(name) !== nameKey(named[at].name)) &&
      subjects.map((name, at) => `${name} as its ${at === 0 ? "first" : "second"} bot`).join(" and "),
  ];
  refuseDifferences(differences, folder);
}

/** A bot at a new URL with no game left would be credited with results that it had no part in. */
async function refuseUntriedUrls(store: Store, id: number, plan: Plan, moved: StoredBot[], folder: string) {
  const waiting = moved.length > 0 ? await queriesOn(store).stillToPlay({ id, plan }) : [];
  const idle = moved.filter((bot) => !waiting.includes(bot.versionId)).map((bot) => bot.name);
  if (idle.length === 0) return;
  throw new UsageError(
    `The tournament in ${folder} has no game left for ${idle.join(" and ")}, so its results would be those from the old URL. Give the old URL, or a new name, ${WAY_ON}`,
  );
}

/** Another program under a name that has played would be credited with the old one's games. */
async function refuseChangedPrograms(store: Store, id: string, changed: StoredBot[], folder: string): Promise<void> {
  if (changed.length === 0) return;
  const { standings } = await queriesOn(store).tournamentReport(id, true);
  const names = changed
    .map(({ name }) => name)
    .filter((name) => standings.some((row) => row.name === name && row.games > 0));
  if (names.length === 0) return;
  throw new UsageError(
    `The tournament in ${folder} has games of ${names.join(" and ")}, whose program has changed since. Give it a new name, ${WAY_ON}`,
  );
}

const isProgram = (address: string): boolean => parseEndpoint(address)?.kind === "program";

/** A bot is its name, so a known name keeps its games whatever else has changed. */
async function enrol(store: Store, known: StoredBot[], { named, draft, onNotice }: Enrolment): Promise<StoredBot[]> {
  const byName = new Map(known.map((bot) => [bot.nameKey, bot]));
  const enrolled = named.map(({ name, endpoint: { address: url }, concurrency, secret }) => {
    const fields = { url, concurrency, secret, trusted: true, rules: [draft.rules] };
    const bot = byName.get(nameKey(name));
    if (!bot) return store.write.addBot(name, fields);
    if (bot.url !== url && !isProgram(url)) onNotice(`${bot.name} has a new URL. Its earlier games still count.`);
    if (bot.concurrency !== concurrency) onNotice(`The concurrency of ${bot.name} is now ${concurrency}.`);
    return store.write.changeBot(bot.id, fields);
  });
  return Promise.all(enrolled);
}

async function refuseArena(store: Store, folder: string): Promise<void> {
  if ((await store.read.getSetting("purpose")) !== "arena") return;
  throw new UsageError(`${folder} holds an arena. Choose another folder, or use --server to play in that arena.`);
}

/** Sets a folder's results aside, and says where. Opening it first shows that it is no arena, and is not in use. */
export async function startAfresh(folder: string): Promise<string> {
  const store = await openStore({ folder, role: "owner" });
  await refuseArena(store, folder).finally(store.close);
  return `The earlier results are now in ${await setAside(folder)}.`;
}

/** Stores a new tournament in a results folder, or brings the one that is there in line with the enrolment. */
export async function enterTournament(
  store: Store,
  enrolment: Enrolment,
): Promise<{ tournament: StoredTournament; bots: StoredBot[] }> {
  const { settings, draft, folder, onNotice } = enrolment;
  await refuseArena(store, folder);
  await refuseForeignFiles(store, folder);
  await store.write.setSetting("purpose", "tournament");
  // The oldest, since `serve` may have added others. One that never got to a game binds nobody.
  const stored = (await store.read.findTournaments()).findLast(({ games }) => games > 0);
  const known = await store.read.listBots();
  if (!stored) {
    const bots = await enrol(store, known, enrolment);
    const plan = { ...draft.plan, entrants: bots.map((bot) => bot.versionId), withdrawn: [] };
    await store.write.dropEmptyTournaments();
    return {
      tournament: await store.write.addTournament({ ...draft, plan, creator: null, rated: !plan.retries }),
      bots,
    };
  }

  const names = await store.read.versionNames(stored.plan.entrants);
  const paired = await store.read.roundsOf(stored.id);
  refuseOtherTerms(stored, names, enrolment);
  refuseOtherRounds(stored, paired, names, enrolment);
  const asked = settings.games ?? (settings.sprt ? null : (stored.plan.gamesPerPairing ?? draft.plan.gamesPerPairing));
  const gamesPerPairing = asked === null || paired.length > 0 ? asked : Math.max(asked, 2 * stored.lastPair);
  const planFor = (entrants: number[]): Plan => {
    const withdrawn = stored.plan.entrants.filter((id) => !entrants.includes(id));
    const { openings, seed, rounds } = stored.plan;
    const { name = stored.plan.name, anchor = stored.plan.anchor, playoff = stored.plan.playoff } = draft.plan;
    return {
      ...draft.plan,
      name,
      openings,
      seed,
      rounds,
      anchor,
      playoff,
      gamesPerPairing,
      entrants: [...entrants, ...withdrawn],
      withdrawn,
    };
  };

  // Nothing is stored before the last refusal, so until then a new bot has a negative id.
  const byName = new Map(known.map((bot) => [bot.nameKey, bot]));
  const returning = enrolment.named.map(({ name }) => byName.get(nameKey(name)));
  const moved = returning.flatMap((bot, at) => (bot && bot.url !== enrolment.named[at].endpoint.address ? bot : []));
  const nowPrograms = returning.filter((_, at) => enrolment.named[at].endpoint.kind === "program");
  const changed = moved.filter((bot) => isProgram(bot.url) || nowPrograms.includes(bot));
  await refuseChangedPrograms(store, stored.publicId, changed, folder);
  const tentative = planFor(returning.map((bot, at) => bot?.versionId ?? -1 - at));
  await refuseUntriedUrls(store, stored.id, tentative, moved, folder);

  const bots = await enrol(store, known, enrolment);
  const plan = planFor(bots.map((bot) => bot.versionId));
  for (const { name } of known.filter((bot) => plan.withdrawn.includes(bot.versionId))) {
    onNotice(`${name} is not in this run. Its games still count, and it plays no more.`);
  }
  if (gamesPerPairing !== asked) onNotice(`Stored games are kept, so each pairing plays ${gamesPerPairing} games.`);
  await store.write.changeTournament(stored.id, { status: "running", plan });
  onNotice(`Resuming the tournament in ${folder}, which has ${counted(stored.games, "game")}.`);
  return { tournament: { ...stored, plan }, bots };
}
