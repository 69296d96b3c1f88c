// The store's threads load this module and run its exports. Other threads call them through `queriesOn`.
export { downloadPiece, gamePageJson } from "./game-bytes.js";
export { recentForm } from "./recent-form.js";
export { leaderboard } from "./standings.js";
export { openSlots, pairGames, reportOn, tournamentReport } from "./tournament-report.js";
