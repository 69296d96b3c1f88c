import { Piscina } from "piscina";
import type { HouseBotName } from "../../bots/house/names.js";
import { ARENA_LIMITS } from "../../protocol/arena-limits.js";
import type { GameRecord } from "../../protocol/record.js";
import { type Aim, Position } from "../game/position.js";
import { DEFAULT_RULES, parseRules } from "../game/rules.js";
import type { Cell } from "../game/types.js";
import { houseEndpoint } from "../players/endpoints/house.js";
import { moveRecordsOf } from "../referee/played-game.js";
import { practiceQuestion } from "../referee/wake.js";
import type { Engine } from "../scheduler/engine.js";
import type { Account } from "../shares/account.js";
import { FairQueue } from "../shares/fair-queue.js";
import { SolverPool } from "../solver/pool.js";
import { packagePath } from "../support/package-path.js";
import { LASTING_TABLE_BYTES, THREAD_OPTIONS } from "../support/thread-options.js";
import readPaste, { isQuickToRead, type Paste, type PasteReading } from "./paste-thread.js";
import { Refusal } from "./refusal.js";

const IDLE_MS = 60_000;
const HOUSE_CLOCK = { moveMs: 500, bankMs: 1000 };
/** A house bot keeps to its clock, so this only ends the wait for one that is stuck. */
const HOUSE_LIMIT_MS = 10_000;

/** A game so far, as a visitor's browser sends it. */
export interface Stones {
  rules: string;
  moves: Aim[];
}

const accountOf = (client: string): Account => ({ client: `visitor ${client}`, rated: false });

/** The work that anyone may ask for on the pages, in fair turns by client. Its threads start when first needed, and end with the engine. */
export class Visitors {
  /** A pool of its own, so that nobody waits behind the analysis of stored games. */
  private readonly solver = new SolverPool({ threads: 1, tableBytes: LASTING_TABLE_BYTES });
  private reader: Piscina<Paste, PasteReading> | undefined;
  private readonly pastes = new FairQueue(1);
  private readonly analyses = new FairQueue(1);

  constructor(private readonly engine: Engine) {
    engine.signal.addEventListener(
      "abort",
      () => void Promise.allSettled([this.solver.close(), this.reader?.destroy()]),
    );
  }

  async read(client: string, paste: Omit<Paste, "maxGames">): Promise<PasteReading> {
    this.engine.signal.throwIfAborted();
    const { name: rules } = parseRules(paste.rules ?? DEFAULT_RULES);
    const task = { ...paste, rules, maxGames: ARENA_LIMITS.pastedGames };
    if (isQuickToRead(task.text)) return readPaste(task);
    this.reader ??= new Piscina({
      filename: packagePath("dist/src/arena/paste-thread.js"),
      minThreads: 0,
      maxThreads: 1,
      idleTimeout: IDLE_MS,
      ...THREAD_OPTIONS,
      // A thread that dies during a paste fails that paste, and the next one starts another.
    }).on("error", () => {});
    const { reader } = this;
    return this.pastes.run(accountOf(client), () => reader.run(task));
  }

  /** What the time limit leaves unknown is left out, and the record then says that its analysis is partial. */
  analyse(client: string, { rules, moves, opening }: Stones & { opening: number }): Promise<GameRecord> {
    const stones = moveRecordsOf(rules, { cells: Position.after(rules, moves).moves, opening, timesMs: [], notes: [] });
    const game: GameRecord = { red: "", yellow: "", rules, result: "*", opening, moves: stones };
    const limits = { timeMs: ARENA_LIMITS.pastedAnalysisMs };
    return this.analyses.run(accountOf(client), () => this.solver.analyse(game, limits));
  }

  /** Analyses a stored game ahead of its turn, with the budget that it would have had then. */
  analyseStored(client: string, game: GameRecord): Promise<GameRecord> {
    return this.analyses.run(accountOf(client), () => this.solver.analyse(game, {}));
  }

  async houseMove(client: string, bot: HouseBotName, { rules, moves }: Stones): Promise<Cell> {
    const position = Position.after(rules, moves);
    if (position.outcome) throw new Refusal(400, "That game is over.");
    const question = { ...practiceQuestion(rules, HOUSE_CLOCK, HOUSE_LIMIT_MS), position };
    const player = this.engine.players.open(houseEndpoint(bot), { account: accountOf(client) });
    const { choice } = await player.move(question).finally(player.close);
    if (typeof choice !== "number") throw new Refusal(503, `${bot} gave no move. Ask it again.`);
    return position.shape.cellAt(choice);
  }
}
