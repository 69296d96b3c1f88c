import type { GameRecord, MoveRecord } from "../../protocol/record.js";
import { Position } from "../game/position.js";
import type { Termination } from "../game/types.js";
import { chosenEnding, describeEnding, type Ending } from "./ending.js";
import { quoted } from "./escape.js";
import { Fault, faultAfter, faultAt } from "./fault.js";
import { COUNT, INDEX, type JsonObject, LIST, OBJECT, optional, required, TEXT } from "./json.js";
import { playMove, recordOf } from "./record.js";

const FORFEIT_BY_STATUS = new Map<unknown, Termination>([
  ["TIMEOUT", "timeout"],
  ["INVALID", "illegal-move"],
  ["ERROR", "invalid-reply"],
]);

function rulesOf(replay: JsonObject): string {
  const name = optional(replay.name, "name", TEXT) ?? "connectx";
  if (name !== "connectx") throw new Fault(`this is a Kaggle replay of ${quoted(name)}, not of ConnectX`);
  const { columns, rows, inarow } = required(replay.configuration, "configuration", OBJECT);
  const size = `${required(columns, "columns", COUNT)}x${required(rows, "rows", COUNT)}`;
  return `${size},connect${required(inarow, "inarow", COUNT)}`;
}

/** Rewards say who won only where the board ended the game: after a forfeit the winner's stays 0. */
function checkRewards(rewards: unknown[] | undefined, position: Position): void {
  const [red, yellow] = rewards ?? [];
  if (typeof red !== "number" || typeof yellow !== "number") return;
  const { outcome } = position;
  if ((red > yellow ? 1 : red < yellow ? 2 : 0) === (outcome?.winner ?? 0)) return;
  const truth = outcome ? describeEnding(outcome) : "the game on the board is not over";
  throw faultAfter(position, `the rewards are ${red} and ${yellow}, but ${truth}`);
}

/** Replays an episode that kaggle-environments wrote. Each step after the first holds both agents' state. */
export function readKaggleReplay(replay: JsonObject): GameRecord {
  const position = new Position(rulesOf(replay));
  const moves: MoveRecord[] = [];
  let forfeit: Ending | undefined;
  for (const step of required(replay.steps, "steps", LIST).slice(1)) {
    if (position.outcome || forfeit) throw faultAt(position, "a step comes after the end of the game");
    const { action, status } = required(required(step, "step", LIST)[position.player - 1], "agent", OBJECT);
    const termination = FORFEIT_BY_STATUS.get(status);
    if (termination) {
      forfeit = chosenEnding(position, termination);
      continue;
    }
    const index = INDEX.holds(action) ? position.find({ column: action }) : -1;
    if (index < 0)
      throw faultAt(position, `the action ${INDEX.holds(action) ? `${action} ` : ""}is not a legal column`);
    moves.push(playMove(position, index));
  }
  if (!forfeit) checkRewards(optional(replay.rewards, "rewards", LIST), position);
  const info = optional(replay.info, "info", OBJECT);
  const [red, yellow] = optional(info?.TeamNames, "TeamNames", LIST) ?? [];
  const header = {
    id: TEXT.holds(replay.id) || INDEX.holds(replay.id) ? String(replay.id) : undefined,
    red: optional(red, "TeamNames", TEXT),
    yellow: optional(yellow, "TeamNames", TEXT),
  };
  return recordOf(header, position, moves, position.outcome ?? forfeit);
}
