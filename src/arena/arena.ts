import type { Logger } from "pino";
import { HOUSE_BOTS, type HouseBotName } from "../../bots/house/names.js";
import type { ArenaChange, ArenaInfo } from "../../protocol/api.js";
import { ARENA_LIMITS } from "../../protocol/arena-limits.js";
import { MAX_CONCURRENCY } from "../../protocol/limits.js";
import { DEFAULT_RULES } from "../game/rules.js";
import { houseEndpoint } from "../players/endpoints/house.js";
import { Players } from "../players/players.js";
import type { Channels } from "../players/socket/channel.js";
import { clockOf } from "../referee/clock.js";
import { defaultsOf, openResults, type Results } from "../results/results.js";
import type { Executor } from "../scheduler/batch.js";
import { Engine } from "../scheduler/engine.js";
import type { Store } from "../store/queries.js";
import { Access, type Caller, demand } from "./access.js";
import { analyseInBackground } from "./analyst.js";
import { BotViews } from "./bot-views.js";
import { Bots } from "./bots.js";
import { Caps } from "./caps.js";
import { Connections } from "./connections.js";
import type { ArenaSettings, Context } from "./context.js";
import { countStoredGames } from "./count-games.js";
import { Entries } from "./entries.js";
import { Feed } from "./feed.js";
import { Invitations } from "./invitations.js";
import { Ladders } from "./ladders.js";
import { logFault } from "./log-fault.js";
import { Outages } from "./outages.js";
import { Profile } from "./profile.js";
import { HOST, Quota } from "./quota.js";
import { keepRatingHistory } from "./rating-history.js";
import { Roster } from "./roster.js";
import { Tournaments } from "./tournaments.js";
import { freeUnusedNames } from "./unused-names.js";

export interface Listeners {
  /** Whether anyone follows the live events. */
  isWatched(): boolean;
  onAnalysed(rules: string[]): void;
}

/** Other processes, which play, store and analyse the games. */
export interface Cluster {
  readonly executor: Executor;
  readonly workers: number;
  /** Shared with the worker in this process, which plays the bots that connect. */
  readonly channels: Channels;
  attach(engine: Engine, listeners: Listeners): void;
}

export interface ArenaOptions {
  log: Logger;
  adminToken?: string | undefined;
  /** Submissions need this code. If the admin changes it later, a restart with the same code keeps that change. */
  invitation?: string | undefined;
  /** These two give way to the admin's later changes in the same way. */
  title?: string | undefined;
  welcome?: string | undefined;
  /** Non-public address ranges that submitted bots may be at. */
  allowBots?: readonly string[] | undefined;
  ladder?: boolean | undefined;
  moveMs?: number | undefined;
  bankMs?: number | undefined;
  wakeMs?: number | undefined;
  maxBots?: number | undefined;
  gamesPerDay?: number | undefined;
  /** Whether the solver analyses games in the background. */
  analysis?: boolean | undefined;
  cluster?: Cluster | undefined;
}

/** A running arena: everything that the API and the pages can ask for. */
export interface Arena extends Context {
  bots: Bots;
  views: BotViews;
  ladders: Ladders;
  connections: Connections;
  results: Results;
  tournaments: Tournaments;
  entries: Entries;
  invitations: Invitations;
  profile: Profile;
  feed: Feed;
  cluster: Cluster | undefined;
  info(): Promise<ArenaInfo>;
  change(caller: Caller, change: ArenaChange): Promise<ArenaInfo>;
  /** Abandons the games in play and stores the finished ones. The store stays open. */
  stop(): Promise<void>;
}

const TICK_MS = 500;
const SWEEP_MS = 60_000;
const TROUBLE_LOG_GAP_MS = 60_000;

/** A tournament's results folder is for browsing: its ladder is off, and its leaderboard is that tournament's. */
async function settingsOf(store: Store, options: ArenaOptions): Promise<ArenaSettings & { browsing: boolean }> {
  const purpose = await store.read.getSetting("purpose");
  if (!purpose) await store.write.setSetting("purpose", "arena");
  const browsing = purpose === "tournament";
  const { clock, defaultRules } = await defaultsOf(store);
  return {
    browsing,
    clock: clockOf({ moveMs: options.moveMs ?? clock.moveMs, bankMs: options.bankMs ?? clock.bankMs }),
    wakeMs: options.wakeMs,
    ladder: !browsing && options.ladder !== false,
    defaultRules,
    maxBots: options.maxBots ?? ARENA_LIMITS.bots,
    gamesPerDay: options.gamesPerDay ?? ARENA_LIMITS.gamesPerDay,
  };
}

/** House bots get the highest concurrency, so that slow opponents cannot keep them all busy. */
async function enrolHouseBots(store: Store, roster: Roster): Promise<void> {
  for (const name of (Object.keys(HOUSE_BOTS) as HouseBotName[]).filter((house) => !roster.find(house))) {
    roster.put(
      await store.write.addBot(name, {
        url: houseEndpoint(name).address,
        concurrency: MAX_CONCURRENCY,
        rules: [DEFAULT_RULES],
      }),
    );
  }
}

/** If the disk is full, this engine keeps the finished games in memory, pauses, and tries again. */
function patientEngine(store: Store, players: Players, { log, cluster }: ArenaOptions): Engine {
  let loggedAt: number | undefined;
  const onTrouble = (err: unknown): boolean => {
    if (loggedAt === undefined || performance.now() - loggedAt > TROUBLE_LOG_GAP_MS) {
      loggedAt = performance.now();
      logFault(log, err, "Games cannot be stored, so play is paused until they can.");
    }
    return true;
  };
  return new Engine(store, players, onTrouble, cluster?.executor).on("stored", () => {
    if (loggedAt !== undefined) log.info("Games are being stored again, and play goes on.");
    loggedAt = undefined;
  });
}

export async function openArena(store: Store, options: ArenaOptions): Promise<Arena> {
  const { log, cluster } = options;
  const players = new Players({ ...options, channels: cluster?.channels });
  const [settings, stored, today] = await Promise.all([
    settingsOf(store, options),
    store.read.listBots(),
    store.read.gamesToday(),
  ]);
  const roster = new Roster(stored);
  if (!settings.browsing) await enrolHouseBots(store, roster);
  const access = new Access(store, roster, options.adminToken);
  if (options.invitation && !(await access.applyInvitationOption(options.invitation))) {
    log.warn("The admin has replaced the code of --invitation, and that change stands. A new code would override it.");
  }
  const profile = await new Profile(store).load(options);
  const engine = patientEngine(store, players, options);
  const capOf = (id: number): number => roster.withId(id)?.gamesPerDay ?? Infinity;
  const quota = new Quota(settings.gamesPerDay, { capOf, clientOf: (id) => roster.withId(id)?.client ?? HOST }, today);
  const caps = new Caps(log);
  const context: Context = { settings, store, engine, roster, access, quota, caps, log };
  roster.on("change", () => engine.scheduler.breakOffUnwanted());
  engine.scheduler.onBrokenOff = ({ bots }) => {
    for (const bot of bots) caps.bite("broken-off", bot);
  };

  const outages = new Outages(store, await store.read.listOutages(), () => leaderboards.botsChanged());
  engine.on("stored", (games) => outages.played(games));
  const results: Results = await openResults(store, {
    ...settings,
    bots: () => roster.all,
    statusOf: (bot, rules) => connections.statusOf(bot, rules),
    isLongOffline: (bot, rules) => outages.isLong(bot, rules),
    missingIn: (competition) => tournaments.missingIn(competition),
    onFault: (...fault) => logFault(log, ...fault),
  });
  const { leaderboards } = results;
  keepRatingHistory(store, leaderboards);
  roster.on("change", () => leaderboards.botsChanged());
  const ladders = new Ladders(context, leaderboards).on("status", () => leaderboards.botsChanged());
  const tournaments = new Tournaments(context, leaderboards);
  const entries = new Entries(context, tournaments);
  const invitations = new Invitations(context);
  const connections = new Connections(context, ladders, leaderboards, tournaments);
  const views = new BotViews(context, connections, results);
  countStoredGames(context, tournaments);
  engine.on("stored", (games) => {
    const rated = new Map<string, number[]>();
    for (const { competition, rules, red, yellow } of games) {
      const tournament = tournaments.running(competition);
      if (tournament && !tournament.rated) continue;
      if (!rated.has(rules)) rated.set(rules, []);
      rated.get(rules)?.push(red, yellow);
    }
    for (const [rules, versions] of rated) leaderboards.changed(rules, versions);
  });
  const feed = new Feed(context, tournaments, leaderboards);
  const onAnalysed = (analysed: string[]): void => {
    for (const rules of analysed) leaderboards.changed(rules);
  };
  cluster?.attach(engine, { isWatched: () => feed.readers > 0, onAnalysed });
  await tournaments.recover(!settings.browsing).catch(async (error) => {
    await Promise.all([engine.stop(), ladders.stop(), results.close()]);
    throw error;
  });
  // No event marks the end of a bot's rest, the time to probe an offline bot, a start time or a new day, so a timer checks.
  const ticker = setInterval(() => {
    quota.turnDay();
    tournaments.startDue();
    outages.review(roster.current, (bot, rules) => results.source.statusOf(bot, rules) === "offline");
    engine.scheduler.poke();
  }, TICK_MS);
  const sweeper = setInterval(
    () => freeUnusedNames(context).catch((err) => logFault(log, err, "An unused name could not be freed.")),
    SWEEP_MS,
  );
  const analysesHere = options.analysis !== false && !cluster;
  const analysing = analysesHere && analyseInBackground({ store, log, signal: engine.signal, onAnalysed });
  const info = async (): Promise<ArenaInfo> => ({
    title: profile.title,
    welcome: profile.welcome,
    rules: leaderboards.rules,
    clock: settings.clock,
    ladder: settings.ladder,
    invitationRequired: await access.needsInvitation(),
  });

  return {
    ...context,
    bots: new Bots(context, views, leaderboards, invitations, entries),
    views,
    ladders,
    connections,
    results,
    tournaments,
    entries,
    invitations,
    profile,
    feed,
    cluster,
    info,
    async change(caller, { invitation, ...words }) {
      demand(caller, caller.role === "admin", "the admin");
      if (invitation !== undefined) await access.setInvitation(invitation);
      await profile.change(words);
      return info();
    },
    async stop() {
      clearInterval(ticker);
      clearInterval(sweeper);
      await Promise.all([engine.stop(), ladders.stop(), tournaments.stopped(), analysing]);
      connections.close();
      await engine.recorder
        .flush()
        .catch((err) => logFault(log, err, "The last games could not be stored. None had been shown or counted."));
      await Promise.all([results.close(), outages.stop()]);
    },
  };
}
