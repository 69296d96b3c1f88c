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
  /** A game counts as one more for each so many bytes that it takes on disk. */
  gameBytes: 4096,
  /** On the ladders, and as many again in owners' tournaments. One client's half of both fits a house bot's seats. */
  gamesInPlay: 200,
  requests: 2000,
  /** What request bodies, unread replies, streams and the pages' slow jobs may hold. */
  requestMemoryBytes: 128 * 2 ** 20,
  pageSize: 200,
  pageBytes: 2 ** 20,
  /** How long a bot with no URL may take to connect and pass its first practice request. */
  unusedNameMs: 3_600_000,
  connectionsPerMinute: 120,
  sockets: 4000,
  /** These are counted by client address. They let a class of 40 behind one address have several tries each. */
  perClient: {
    practicesPerHour: 600,
    botsPerDay: 200,
    tournamentsPerHour: 300,
    signInsPerHour: 600,
  },
  /** How many games are read from a pasted text, and how long the solver may work on one of them. */
  pastedGames: 100,
  pastedAnalysisMs: 3000,
  /** What came of a form, such as its refusal or a new token, is kept in this much memory for this long. */
  receiptBytes: 32 * 2 ** 20,
  receiptMs: 3_600_000,
  tokensPerBrowser: 20,
  tournament: {
    owner: { bots: 20, games: 2000, moveMs: 10_000, bankMs: 60_000, wakeMs: 120_000 },
    admin: { bots: 1000, games: 1_000_000, moveMs: 600_000, bankMs: 3_600_000, wakeMs: 600_000 },
  },
  scheduleAheadDays: 365,
  invitations: 5000,
  /** A line is an arena's title, a bot's author or an invitation's label. A text is a welcome or a description. */
  lineCharacters: 100,
  textCharacters: 1000,
  runningPerOwner: 2,
  runningByOwners: 200,
} as const;
