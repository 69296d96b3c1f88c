import { Piscina } from "piscina";
import { HOUSE_BOTS, type HouseBotName } from "../../../bots/house/names.js";
import type { Answer, Player, Question } from "../../referee/player.js";
import { packagePath } from "../../support/package-path.js";
import { THREAD_OPTIONS } from "../../support/thread-options.js";
import { ConnectionPool } from "../http/connection-pool.js";
import { HttpPlayer } from "../http/http-player.js";
import { ThreadBudget } from "./budget.js";

/** The thread of the bots that answer at once. The others are numbered by their slot in the budget. */
const INSTANT = -1;

/** Serves the house bots on other threads, each started when it is first needed. */
export class House {
  private readonly budget = new ThreadBudget();
  private readonly pool = new ConnectionPool();
  private readonly threads = new Map<number, { thread: Piscina<string, string>; bots: Map<string, Promise<Player>> }>();

  /** A searching bot is called only once it has a core to itself, so its wait for one is off the clock. */
  player(name: HouseBotName): Player {
    return HOUSE_BOTS[name].searches
      ? { move: (question) => this.budget.use((slot) => this.ask(slot, name, question)) }
      : { move: (question) => this.ask(INSTANT, name, question) };
  }

  async close(): Promise<void> {
    await this.pool.close();
    await Promise.all([...this.threads.values()].map(({ thread }) => thread.destroy()));
  }

  private async ask(slot: number, name: string, question: Question): Promise<Answer> {
    const answer = await (await this.served(slot, name)).move(question);
    if (answer.choice !== "forfeit" || answer.evidence.termination !== "unreachable") return answer;
    // The thread belongs to the referee, so the bot does not forfeit. The next request starts a new thread.
    void this.threads.get(slot)?.thread.destroy();
    this.threads.delete(slot);
    throw new Error(`The thread of the house bot ${name} has stopped. ${answer.evidence.cause}`);
  }

  private served(slot: number, name: string): Promise<Player> {
    if (this.pool.closed) throw new Error("The referee has stopped.");
    let host = this.threads.get(slot);
    if (!host) {
      const filename = packagePath("dist/src/players/house/house-thread.js");
      const thread = new Piscina({ filename, minThreads: 1, maxThreads: 1, atomics: "disabled", ...THREAD_OPTIONS });
      // A crash shows as a bot that cannot be reached, and is dealt with there.
      host = { thread: thread.on("error", () => {}), bots: new Map() };
      this.threads.set(slot, host);
    }
    const playerAt = (url: string): Player => new HttpPlayer(this.pool, { url: new URL(url), dialect: "native" });
    const player = host.bots.get(name) ?? host.thread.run(name).then(playerAt);
    host.bots.set(name, player);
    return player;
  }
}
