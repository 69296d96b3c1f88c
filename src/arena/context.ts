import type { Logger } from "pino";
import type { Clock } from "../../protocol/record.js";
import type { Engine } from "../scheduler/engine.js";
import type { Store } from "../store/queries.js";
import type { Access } from "./access.js";
import type { Caps } from "./caps.js";
import type { Quota } from "./quota.js";
import type { Roster } from "./roster.js";

export interface ArenaSettings {
  /** The ladder's clock. */
  clock: Clock;
  wakeMs: number | undefined;
  ladder: boolean;
  /** The rules of the leaderboard that is shown when none is named. */
  defaultRules: string;
  maxBots: number;
  gamesPerDay: number;
}

/** What the parts of a running arena share. */
export interface Context {
  settings: ArenaSettings;
  store: Store;
  engine: Engine;
  roster: Roster;
  access: Access;
  quota: Quota;
  caps: Caps;
  log: Logger;
}
