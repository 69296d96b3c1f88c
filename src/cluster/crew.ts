import { houseBotAt } from "../players/contestants.js";
import { House } from "../players/house/house.js";
import { addressGuard, type Connector, guardedConnector } from "../players/http/address-guard.js";
import { ConnectionPool } from "../players/http/connection-pool.js";
import { HttpPlayer } from "../players/http/http-player.js";
import type { Player } from "../referee/player.js";
import type { Entrant } from "../scheduler/batch.js";
import { Runner } from "../scheduler/runner.js";
import { Handover, OutOfReach } from "./handover.js";
import type { Letter, Order, Outcome } from "./messages.js";
import type { Outbox } from "./outbox.js";

export interface CrewParts {
  allowBots: readonly string[];
  outbox: Outbox;
  /** Whether the lease is still good. Once it is not, it never is again. */
  holdsLease(): boolean;
  onFault(error: unknown): void;
  onOutOfReach(error: OutOfReach): void;
}

interface Running {
  halted: boolean;
  handover: Handover;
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
    const { outbox, holdsLease, onFault, onOutOfReach } = this.parts;
    const handover = new Handover(order);
    const running: Running = { halted: false, handover, abandon: new AbortController(), pools: new Map() };
    const { signal } = running.abandon;
    const runner = new Runner({
      playerOf: (entrant) => this.playerOf(entrant, running),
      onGame: (game) => {
        handover.nextGame();
        // A request that the lease's end cut off looks like a forfeit.
        if (holdsLease()) outbox.addGame({ ...game, order: order.id });
      },
      onStone: (competition, describe) => this.watched && outbox.addStone(competition, describe),
    });
    this.running.set(order.id, running);
    let outcome: Outcome;
    try {
      const result = await ("batch" in order
        ? runner.play(order.batch, { signal, shouldStop: () => running.halted })
        : runner.wake(order.entrant, order.terms, signal).then((wake) => handover.checkWake(order.entrant, wake)));
      outcome = { order: order.id, result };
    } catch (error) {
      const isWanted = holdsLease() && !signal.aborted;
      if (error instanceof OutOfReach) {
        if (isWanted) onOutOfReach(error);
        outcome = { order: order.id, miss: error.miss };
      } else {
        if (isWanted) onFault(error);
        // A system error's message names the address that was called.
        const { syscall, code, message } = error as NodeJS.ErrnoException;
        outcome = { order: order.id, fault: syscall ? `${syscall} ${code}` : message };
      }
    }
    await hangUp(running);
    this.running.delete(order.id);
    if (holdsLease()) outbox.addOutcome(outcome, this.running.size);
  }

  private playerOf(entrant: Entrant, { pools, handover }: Running): Player {
    const { url, secret, trusted } = entrant;
    const house = houseBotAt(url);
    if (house) return handover.watch(entrant, this.house.player(house));
    const pool = pools.get(trusted) ?? new ConnectionPool(trusted ? undefined : this.guarded, this.parts.holdsLease);
    pools.set(trusted, pool);
    const player = new HttpPlayer(pool, url, secret ?? undefined);
    return handover.watch(entrant, player, () => player.canConnect());
  }
}

const hangUp = ({ pools }: Running): Promise<unknown> => Promise.all([...pools.values()].map((pool) => pool.close()));
