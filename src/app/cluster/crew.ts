import type { Entrant } from "../../arena/assignment.js";
import { Runner } from "../../arena/runner.js";
import { addressGuard, guardedConnector } from "../../referee/address-guard.js";
import { ConnectionPool } from "../../referee/connection-pool.js";
import { HttpPlayer } from "../../referee/http-player.js";
import type { Player } from "../../referee/player.js";
import type { Connector } from "../../referee/undici.js";
import { houseBotAt } from "../contestants.js";
import { House } from "../house.js";
import type { Letter, Order, Outcome } from "./messages.js";
import type { Outbox } from "./outbox.js";

export interface CrewParts {
  allowBots: readonly string[];
  outbox: Outbox;
  /** Whether the lease is still good. Once it is not, it never is again. */
  holdsLease(): boolean;
  onFault(error: unknown): void;
}

interface Running {
  halted: boolean;
  abandon: AbortController;
  /**
   * By whether the bot is trusted. An order's connections end with it: a single-threaded bot serves one socket
   * until that closes, and its next games may be another worker's.
   */
  pools: Map<boolean, ConnectionPool>;
}

/** Carries out the orders of one lease, with the referee and the runner that every arena uses. */
export class Crew {
  private readonly parts: CrewParts;
  private readonly house = new House();
  private readonly open = guardedConnector(() => true);
  private readonly guarded: Connector;
  private readonly running = new Map<number, Running>();
  private watched = false;

  constructor(parts: CrewParts) {
    this.parts = parts;
    this.guarded = guardedConnector(addressGuard(parts.allowBots));
  }

  obey({ orders, halted, abandoned, watched }: Letter): void {
    this.watched = watched;
    for (const order of orders) void this.carryOut(order);
    for (const id of halted) {
      const running = this.running.get(id);
      if (running) running.halted = true;
    }
    for (const id of abandoned) this.running.get(id)?.abandon.abort();
  }

  /** Ends every request in flight, with no verdict. For when the lease has ended. */
  async stop(): Promise<void> {
    const running = [...this.running.values()];
    for (const { abandon } of running) abandon.abort();
    await Promise.all([this.house.close(), ...running.map(hangUp)]);
  }

  private async carryOut(order: Order): Promise<void> {
    const { outbox, holdsLease, onFault } = this.parts;
    const running: Running = { halted: false, abandon: new AbortController(), pools: new Map() };
    const { signal } = running.abandon;
    const runner = new Runner({
      playerOf: (entrant) => this.playerOf(entrant, running),
      // A request that the lease's end cut off looks like a forfeit.
      onGame: (game) => holdsLease() && outbox.addGame({ ...game, order: order.id }),
      onStone: (competition, describe) => this.watched && outbox.addStone(competition, describe),
    });
    this.running.set(order.id, running);
    let outcome: Outcome;
    try {
      const result = await ("assignment" in order
        ? runner.play(order.assignment, { signal, shouldStop: () => running.halted })
        : runner.wake(order.entrant, order.terms, signal));
      outcome = { order: order.id, result };
    } catch (error) {
      if (holdsLease() && !signal.aborted) onFault(error);
      // A system error's message names the address that was called.
      const { syscall, code, message } = error as NodeJS.ErrnoException;
      outcome = { order: order.id, fault: syscall ? `${syscall} ${code}` : message };
    }
    await hangUp(running);
    this.running.delete(order.id);
    if (holdsLease()) outbox.addOutcome(outcome, this.running.size);
  }

  private playerOf({ url, secret, trusted }: Entrant, { pools }: Running): Player {
    const house = houseBotAt(url);
    if (house) return this.house.player(house);
    const pool = pools.get(trusted) ?? new ConnectionPool(trusted ? this.open : this.guarded, this.parts.holdsLease);
    pools.set(trusted, pool);
    return new HttpPlayer(pool, url, secret ?? undefined);
  }
}

const hangUp = ({ pools }: Running): Promise<unknown> => Promise.all([...pools.values()].map((pool) => pool.close()));
