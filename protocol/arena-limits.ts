/** What a public arena accepts. Each limit has a row in docs/limits.md, and a test checks that the two agree. */
export const ARENA_LIMITS = {
  bodyBytes: 256 * 1024,
  bodyDepth: 8,
  /** Bots that are not retired, unless the host sets another number. */
  bots: 2000,
  rulesSets: 100,
  rulesSetsPerBot: 8,
  /** The most that an owner may give a bot. The admin may go up to `MAX_CONCURRENCY`. */
  concurrency: 16,
  /** The ladder's cap, unless the host sets another. Owners' tournaments together may play as many again. */
  gamesPerDay: 100_000,
  pageSize: 200,
  /** How long a bot with no URL may take to connect and pass its first practice request. */
  unusedNameMs: 3_600_000,
  connectionsPerMinute: 120,
  /** These are counted by client address. They let a class of 40 behind one address have several tries each. */
  perClient: {
    practicesPerHour: 600,
    botsPerDay: 200,
    tournamentsPerHour: 300,
    signInsPerHour: 600,
    pastesPerHour: 2000,
    analysesPerHour: 1000,
    houseMovesPerHour: 30_000,
  },
  atOnce: {
    requests: { perClient: 300, total: 5000 },
    practices: { perClient: 60, total: 500 },
    downloads: { perClient: 45, total: 100 },
    eventStreams: { perClient: 100, total: 500 },
    sockets: { perClient: 1000, total: 4000 },
    pastes: { perClient: 20, total: 40 },
    analyses: { perClient: 6, total: 10 },
    houseMoves: { perClient: 40, total: 60 },
  },
  /** How many games are read from a pasted text, and how long the solver may work on one of them. */
  pastedGames: 100,
  pastedAnalysisMs: 3000,
  tournament: {
    owner: { bots: 20, games: 2000, moveMs: 10_000, bankMs: 60_000, wakeMs: 120_000 },
    admin: { bots: 1000, games: 1_000_000, moveMs: 600_000, bankMs: 3_600_000, wakeMs: 600_000 },
  },
  runningPerOwner: 2,
  runningByOwners: 100,
  ownerGamesPerDay: 10_000,
} as const;
