import { z } from "zod";
import type { GameRecord, MoveRecord } from "../../protocol/record.js";
import { Position } from "../game/position.js";
import type { Termination } from "../game/types.js";
import { checked } from "./checked.js";
import { chosenEnding, describeEnding, type Ending } from "./ending.js";
import { quoted } from "./escape.js";
import { Fault, faultAfter, faultAt } from "./fault.js";
import { playMove, recordOf } from "./record.js";

const FORFEIT_BY_STATUS = new Map<unknown, Termination>([
  ["TIMEOUT", "timeout"],
  ["INVALID", "illegal-move"],
  ["ERROR", "invalid-reply"],
]);

const count = z.int().min(1);
const replaySchema = z.object({
  id: z.union([z.string(), z.int()]).optional().catch(undefined),
  configuration: z.object({ columns: count, rows: count, inarow: count }),
  steps: z.array(z.array(z.unknown())),
  rewards: z.array(z.unknown()).optional(),
  info: z.object({ TeamNames: z.array(z.string().nullable()).nullish() }).optional(),
});
const agentSchema = z.object({ action: z.unknown().optional(), status: z.unknown().optional() });

/** Rewards show the winner only if the board ended the game. After a forfeit, the winner's reward stays 0. */
function checkRewards(rewards: unknown[] | undefined, position: Position): void {
  const [red, yellow] = rewards ?? [];
  if (typeof red !== "number" || typeof yellow !== "number") return;
  const { outcome } = position;
  if ((red > yellow ? 1 : red < yellow ? 2 : 0) === (outcome?.winner ?? 0)) return;
  const truth = outcome ? describeEnding(outcome) : "the game on the board is not over";
  throw faultAfter(position, `the rewards are ${red} and ${yellow}, but ${truth}`);
}

/** Replays an episode that kaggle-environments wrote. Each step after the first holds both agents' state. */
export function readKaggleReplay(json: Record<string, unknown>): GameRecord {
  const name = checked(z.string(), json.name ?? "connectx", "name");
  if (name !== "connectx") throw new Fault(`this is a Kaggle replay of ${quoted(name)}, not of ConnectX`);
  const { id, configuration, steps, rewards, info } = checked(replaySchema, json, "replay");
  const position = new Position(`${configuration.columns}x${configuration.rows},connect${configuration.inarow}`);
  const moves: MoveRecord[] = [];
  let forfeit: Ending | undefined;
  for (const step of steps.slice(1)) {
    if (position.outcome || forfeit) throw faultAt(position, "a step comes after the end of the game");
    const { action, status } = checked(agentSchema, step[position.player - 1], "agent");
    const termination = FORFEIT_BY_STATUS.get(status);
    if (termination) {
      forfeit = chosenEnding(position, termination);
      continue;
    }
    const isColumn = typeof action === "number" && Number.isInteger(action);
    const index = isColumn ? position.find({ column: action }) : -1;
    if (index < 0) throw faultAt(position, `the action ${isColumn ? `${action} ` : ""}is not a legal column`);
    moves.push(playMove(position, index));
  }
  if (!forfeit) checkRewards(rewards, position);
  const [red, yellow] = info?.TeamNames ?? [];
  const header = { id: id?.toString(), red: red ?? undefined, yellow: yellow ?? undefined };
  return recordOf(header, position, moves, position.outcome ?? forfeit);
}
