import { type CreateTableBuilder, type Kysely, type SqlBool, sql } from "kysely";

export type Engine = "sqlite" | "postgres";

type Table = CreateTableBuilder<string, string>;
type Type = "text" | "integer" | "bigint" | "double precision";

/** Adds columns that are required, unless their name ends in a question mark. */
const columns = (table: Table, types: Record<string, Type>): Table =>
  Object.entries(types).reduce(
    (built, [name, type]) =>
      built.addColumn(name.replace("?", ""), type, (column) => (name.endsWith("?") ? column : column.notNull())),
    table,
  );

/** What lets several processes share an arena. See postgres/leases.ts and postgres/news.ts. */
const SHARING = [
  sql`create table leases (
    id text primary key, leader text not null, holder text not null,
    concurrency integer not null, terms text, until timestamptz not null
  )`,
  // News is read at once or never, so it is neither logged nor compressed.
  sql`create unlogged table news (seq bigserial, body text not null)`,
  sql`alter table news alter body set storage external`,
];

export async function up(db: Kysely<unknown>, engine: Engine): Promise<void> {
  const table = (name: string): Table => db.schema.createTable(name);
  const numbered = (name: string, key: string): Table =>
    table(name).addColumn(key, engine === "sqlite" ? "integer" : "bigserial", (column) => column.primaryKey());
  const index = (on: string, ...keys: string[]) => db.schema.createIndex(`${on}_${keys[0]}`).on(on).columns(keys);

  const statements = [
    columns(table("settings"), { key: "text", value: "text" }).addPrimaryKeyConstraint("settings_key", ["key"]),

    columns(numbered("bots", "id"), {
      name: "text",
      nameKey: "text",
      url: "text",
      "secret?": "text",
      concurrency: "integer",
      trusted: "integer",
      "address?": "text",
      "tokenHash?": "text",
      state: "text",
      rules: "text",
      "gamesPerDay?": "integer",
      version: "integer",
      createdAt: "bigint",
    }).addUniqueConstraint("bots_name", ["nameKey"]),

    columns(numbered("versions", "id"), { bot: "integer", number: "integer", createdAt: "bigint" })
      .addUniqueConstraint("versions_number", ["bot", "number"])
      .addForeignKeyConstraint("versions_bot", ["bot"], "bots", ["id"]),

    columns(numbered("competitions", "id"), {
      publicId: "text",
      kind: "text",
      rules: "text",
      moveMs: "integer",
      bankMs: "integer",
      "creator?": "integer",
      status: "text",
      "plan?": "text",
      down: "text",
      games: "bigint",
      lastPair: "bigint",
      createdAt: "bigint",
    }).addUniqueConstraint("competitions_id", ["publicId"]),

    columns(numbered("games", "seq"), {
      id: "text",
      competition: "integer",
      red: "integer",
      yellow: "integer",
      pair: "bigint",
      redBot: "integer",
      yellowBot: "integer",
      rules: "text",
      result: "text",
      termination: "text",
      opening: "integer",
      cells: "text",
      timesMs: "text",
      "notes?": "text",
      fingerprint: "bigint",
      repeat: "integer",
      analysed: "integer",
      endedAt: "bigint",
    })
      .addUniqueConstraint("games_id", ["id"])
      .addUniqueConstraint("games_slot", ["competition", "red", "yellow", "pair"]),
    index("games", "competition", "seq"),
    index("games", "rules", "seq"),
    // The columns after `seq` let a filter that rarely matches pass over a bot's games without reading them.
    index("games", "redBot", "seq", "red", "yellow", "yellowBot", "competition", "rules"),
    index("games", "yellowBot", "seq", "red", "yellow", "redBot", "competition", "rules"),
    index("games", "fingerprint"),
    index("games", "seq").where(sql<SqlBool>`analysed = 0`),

    columns(table("tallies"), {
      competition: "integer",
      red: "integer",
      yellow: "integer",
      redWins: "integer",
      draws: "integer",
      yellowWins: "integer",
      redForfeits: "integer",
      yellowForfeits: "integer",
      repeats: "integer",
    }).addPrimaryKeyConstraint("tallies_pairing", ["competition", "red", "yellow"]),
    index("tallies", "yellow", "competition"),

    columns(table("totals"), {
      competition: "integer",
      version: "integer",
      replies: "bigint",
      replyMs: "double precision",
      analysedGames: "integer",
      keptMoves: "bigint",
      criticalMoves: "bigint",
      day: "integer",
      dayGames: "integer",
    }).addPrimaryKeyConstraint("totals_entrant", ["competition", "version"]),

    columns(table("forfeits"), {
      game: "bigint",
      competition: "integer",
      bot: "integer",
      version: "integer",
      code: "text",
      evidence: "text",
    }).addPrimaryKeyConstraint("forfeits_game", ["game"]),
    index("forfeits", "bot", "game"),
    index("forfeits", "competition", "version", "code"),

    columns(table("analyses"), { game: "bigint", complete: "integer", moves: "text" }).addPrimaryKeyConstraint(
      "analyses_game",
      ["game"],
    ),

    columns(table("ratings"), {
      version: "integer",
      rules: "text",
      games: "integer",
      at: "bigint",
      rating: "integer",
      low: "integer",
      high: "integer",
    }).addPrimaryKeyConstraint("ratings_point", ["version", "rules", "games"]),
  ];
  for (const statement of statements) await statement.execute();
  if (engine === "postgres") for (const statement of SHARING) await statement.execute(db);
}
