import { expect, test } from "vitest";
import { ARENA_LIMITS } from "../../protocol/arena-limits.js";
import * as protocol from "../../protocol/limits.js";
import { read } from "../support/docs.js";

/** The row that states each limit in the first table of docs/limits.md. */
const ROWS = {
  MAX_URL_CHARACTERS: "Any bot: Characters in its URL",
  MAX_CONCURRENCY: "Any bot: Concurrency",
  MAX_REPLY_BYTES: "Any bot: Size of a reply",
  MAX_COMMENT_CHARACTERS: "Any bot: Characters kept of a comment",
  MAX_INFO_NAMES: "Any bot: Names in a reply's `info`",
  MAX_INFO_NAME_CHARACTERS: "Any bot: Characters in such a name",
  MAX_TOTALLED_NAMES: "Any bot: Names that its standing adds up",
  MAX_REPLY_LOG_BYTES: "Any bot: `log` kept of a reply",
  MAX_GAME_LOG_BYTES: "Any bot: `log` kept of a game",
  MAX_STORED_LOG_BYTES: "Any bot: `log` kept in a database, of its latest games",
  MAX_LOG_FILE_BYTES: "Any bot: `log` kept in a results folder's file",
  MAX_RETRIES: "Any tournament: Retries for a stone",
  MAX_TOURNAMENT_BOTS: "Any tournament: Bots",
  MAX_GAMES: "Any tournament: Games for each pairing",
  MAX_ROUNDS: "Any tournament: Rounds of a Swiss",
  MAX_TIE_BREAK_PAIRS: "Any tournament: Pairs of games in a tie-break",
  MAX_TITLE_CHARACTERS: "Any tournament: Characters in its name",
  MAX_DURATION_MS: "Any tournament: Move time, bank or wake time",
  "tournament.admin.bots": "The admin's tournament: Bots",
  "tournament.admin.games": "The admin's tournament: Games",
  "tournament.admin.moveMs": "The admin's tournament: Move time",
  "tournament.admin.bankMs": "The admin's tournament: Bank",
  "tournament.admin.wakeMs": "The admin's tournament: Wake time",
  "tournament.owner.bots": "An owner's tournament: Bots",
  "tournament.owner.games": "An owner's tournament: Games",
  "tournament.owner.moveMs": "An owner's tournament: Move time",
  "tournament.owner.bankMs": "An owner's tournament: Bank",
  "tournament.owner.wakeMs": "An owner's tournament: Wake time",
  runningPerOwner: "An owner: Tournaments at once",
  concurrency: "An owner: Concurrency of the bot",
  bots: "Shared: Bots that are not retired, unless `--max-bots` is set",
  gamesPerDay: "Shared: Games a day on ladders, and again in owners' tournaments, unless `--games-per-day` is set",
  rulesSets: "Shared: Rules sets of active bots",
  rulesSetsPerBot: "An arena: Rules sets for each bot",
  runningByOwners: "Shared: Owners' tournaments at once",
  unusedNameMs: "A bot with no URL: Time to pass its first practice request",
  connectionsPerMinute: "A bot with no URL: Connections a minute",
  sockets: "Shared: Connected bots",
  "perClient.botsPerDay": "A client: New bots a day",
  "perClient.practicesPerHour": "A client: Submissions and changes of bots an hour",
  "perClient.tournamentsPerHour": "A client: Tournament requests an hour",
  "perClient.signInsPerHour": "A client: Sign-ins an hour",
  scheduleAheadDays: "An arena: Days ahead that a tournament may start",
  invitations: "An arena: Invitations",
  lineCharacters: "An arena: Characters in its title, a bot's author or an invitation's label",
  textCharacters: "An arena: Characters in its welcome or a bot's description",
  gameBytes: "An arena: Size on disk that counts as one game",
  gamesInPlay: "Shared: Games in play on ladders, and again in owners' tournaments",
  requests: "Shared: Open requests",
  requestMemoryBytes: "Shared: Memory for requests",
  receiptBytes: "Shared: Memory for what came of forms",
  receiptMs: "A browser: Time for which a refused form or a new token is shown",
  tokensPerBrowser: "A browser: Tokens that it is signed in with; a further one replaces the oldest",
  pageBytes: "A request: Size at which a page of games ends early, roughly",
  bodyBytes: "A request: Size of the body, or of a paste",
  bodyDepth: "A request: Depth of its JSON",
  pageSize: "A request: Rows in a page of a list",
  pastedGames: "A request: Games read from a paste",
  pastedAnalysisMs: "A request: Time for an analysis",
};

const leaves = (tree, path = "") =>
  Object.entries(tree).flatMap(([key, value]) =>
    typeof value === "number" ? [[path + key, value]] : leaves(value, `${path}${key}.`),
  );

const LIMITS = [...leaves(ARENA_LIMITS), ...Object.entries(protocol).filter(([name]) => name.startsWith("MAX_"))];

const [table] = read("docs/limits.md").match(/(^\|.*\n)+/m);
const rows = table
  .trim()
  .split("\n")
  .slice(2)
  .map((line) => line.split("|").map((cell) => cell.trim()))
  .map(([, scope, limit, value]) => [`${scope}: ${limit}`, value]);

/** A limit as the table writes it, in the unit that its name calls for. */
function shown(name, value) {
  const number = (unit) => (value / unit).toLocaleString("en");
  if (/bytes$/i.test(name)) return value % 2 ** 20 ? `${number(1024)} KiB` : `${number(2 ** 20)} MiB`;
  if (/(Ms|_MS)$/.test(name)) return value > 3_600_000 ? `${number(3_600_000)} hours` : `${number(1000)} s`;
  return number(1);
}

test.each(LIMITS)("the limit %s has its row in the manual", (name, value) => {
  expect(ROWS, "Add a row to docs/limits.md, and name it in ROWS").toHaveProperty([name]);
  expect(rows.filter(([row]) => row === ROWS[name])).toEqual([[ROWS[name], shown(name, value)]]);
});

test("each row of the table states exactly one limit of the code", () => {
  expect(rows.map(([row]) => row).sort()).toEqual(LIMITS.map(([name]) => ROWS[name]).sort());
});
