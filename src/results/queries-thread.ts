// The store's threads load this module and run its exports. Other threads call them through `queriesOn`.

export { fieldOf, gameChunk, isOutdated } from "./export-data.js";
export { downloadPiece, gamePageJson } from "./game-bytes.js";
export { infoTotals } from "./info-totals.js";
export { nextStep, pairGames, stillToPlay } from "./next-step.js";
export { leaderboard } from "./rated-versions.js";
export { recentForm } from "./recent-form.js";
export { showData } from "./show-data.js";
export { reportOn, tournamentReport } from "./tournament-report.js";
