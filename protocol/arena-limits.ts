/** What a public arena accepts. docs/hosting.md lists these, and a test holds the two together. */
export const ARENA_LIMITS = {
  bodyBytes: 256 * 1024,
  bodyDepth: 8,
  /** Bots that are not retired, unless the host sets another number. */
  bots: 2000,
  rulesSets: 100,
  rulesSetsPerBot: 8,
  /** For an owner. The admin may give a bot up to 256. */
  concurrency: 16,
  /** Unless the host sets another number. Owners' tournaments have the same budget again. */
  gamesPerDay: 100_000,
  pageSize: 200,
  /** By client address. A class of 40 behind one address fits, with several tries each. */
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
    pastes: { perClient: 20, total: 40 },
    analyses: { perClient: 6, total: 10 },
    houseMoves: { perClient: 40, total: 60 },
  },
  /** Of a pasted text, so many games are read. The solver has this long for one. */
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
