export { FORMATS, type Format } from "../../protocol/limits.js";
export type { GameRecord, MoveRecord } from "../../protocol/record.js";
export { type CsvCell, csvText } from "./csv.js";
export { NOTATIONS, type Notation, readStone, stoneText } from "./stones.js";
export { movesText } from "./transcript.js";
export { type TurnToken, turnTokens } from "./turns.js";
export { FORMAT_FILES, formatGames } from "./write.js";
