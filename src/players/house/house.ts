import { Piscina } from "piscina";
import { HOUSE_BOTS, type HouseBotName } from "../../../bots/house/names.js";
import { DEFAULT_CLOCK } from "../../../protocol/limits.js";
import type { Answer, Player, Question } from "../../referee/player.js";
import type { Account } from "../../shares/account.js";
import { FairQueue } from "../../shares/fair-queue.js";
import { packagePath } from "../../support/package-path.js";
import { THREAD_OPTIONS } from "../../support/thread-options.js";
import { ConnectionPool } from "../http/connection-pool.js";
import { HttpPlayer } from "../http/http-player.js";
import { SEARCH_THREADS } from "./budget.js";

/** The thread of the bots that answer at once. The others are numbered by their lane. */
const INSTANT = -1;
/** The instant bots' thread gets this many of the clients' requests at once, so that none waits behind many. */
const INSTANT_LANES = 4;
const LINGER_MS = 100;
/** A house bot keeps to its clock unless the machine is overloaded. Only one that is this late is stuck. */
const STUCK_MS = 60_000;

/** A search cannot be interrupted, so in unrated games it may be no longer than on the default clock. */
const shortened = (question: Question): Question => ({
  ...question,
  moveMs: Math.min(question.moveMs, DEFAULT_CLOCK.moveMs),
  bankMs: Math.min(question.bankMs, DEFAULT_CLOCK.bankMs),
});

/** Serves the house bots on other threads, each started when it is first needed. */
export class House {
  private readonly searches = new FairQueue(SEARCH_THREADS, { lingerMs: LINGER_MS });
  private readonly instants = new FairQueue(INSTANT_LANES);
  private readonly pool = new ConnectionPool();
  private readonly threads = new Map<number, { thread: Piscina<string, string>; bots: Map<string, Promise<Player>> }>();

  /** A searching bot is called only once it has a core to itself, so its wait for one is off the clock. */
  player(name: HouseBotName, account?: Account): Player {
    if (HOUSE_BOTS[name].searches) {
      const posed = account?.rated === false ? shortened : (question: Question): Question => question;
      return { move: (question) => this.searches.run(account, (lane) => this.ask(lane, name, posed(question))) };
    }
    const move = (question: Question): Promise<Answer> => this.ask(INSTANT, name, question);
    return { move: account ? (question) => this.instants.run(account, () => move(question)) : move };
  }

  async close(): Promise<void> {
    await this.pool.close();
    await Promise.all([...this.threads.values()].map(({ thread }) => thread.destroy()));
  }

  private async ask(slot: number, name: string, question: Question): Promise<Answer> {
    const { limitMs } = question;
    const answer = await (await this.served(slot, name)).move({ ...question, limitMs: limitMs + STUCK_MS });
    if (answer.choice !== "forfeit") {
      answer.elapsedMs = Math.min(answer.elapsedMs, limitMs);
      return answer;
    }
    if (answer.evidence.termination !== "unreachable" && answer.evidence.code !== "timeout") return answer;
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
