import { EventEmitter } from "node:events";
import { parseEndpoint } from "../players/endpoints/index.js";
import type { Wake } from "../referee/wake.js";
import type { Batch, BatchReport, Control, Entrant, Executor, Terms } from "../scheduler/batch.js";
import type { Lease } from "../store/postgres/leases.js";
import { isOutOfReach } from "./handover.js";
import { HOLDER, type Letter, type Miss, type Order, type StoredNews, type Task } from "./messages.js";
import { Misses } from "./misses.js";

/** The reserve is kept for this long after its last order, since it takes a moment to start. */
const RESERVE_IDLE_MS = 30_000;

interface Member extends Lease {
  /** Batches in play. A practice request takes up no room. */
  load: number;
  /** Orders of any kind. */
  busy: number;
  /** What it has yet to be told. */
  draft: Letter;
  mustHear: boolean;
}

interface Open extends Control {
  order: Order;
  /** Whether one of its bots can be played only by this process. */
  isLocal: boolean;
  /** By URL, the worker that handed this order over because it could not reach that bot. */
  missedBy: Map<string, string>;
  /** How many of its games were stored when it was last handed over. */
  playedBefore: number;
  member?: Member | undefined;
  /** How many of its games are stored. */
  played: number;
  told?: "halted" | "abandoned" | undefined;
  sentAt: number;
  resolve(result: BatchReport | Wake): void;
  reject(error: unknown): void;
}

const letterAfter = ({ number = 0, watched = false, share }: Partial<Letter>): Letter => ({
  number: number + 1,
  orders: [],
  halted: [],
  abandoned: [],
  watched,
  share,
});

const weightOf = ({ order }: Open): number => Number("batch" in order);

/** The URLs that an order calls. */
const urlsOf = (task: Task): string[] =>
  "batch" in task ? task.batch.bots.flatMap(({ url }, at) => (task.batch.absent?.[at] ? [] : url)) : [task.entrant.url];

/**
 * The scheduler's executor on a shared arena: it knows which worker has which order. It does no I/O. Whoever runs
 * it passes on the leases and the news, and posts its letters when it says `order`.
 */
export class Fleet extends EventEmitter<{ order: []; room: []; news: [news: StoredNews] }> implements Executor {
  room = 0;
  private readonly members = new Map<string, Member>();
  /** The members that get new orders. */
  private active: Member[] = [];
  /** The leader's own member, which gets the orders that no active one can carry out. */
  private reserve: Member[] = [];
  private reserveNeededAt = -Infinity;
  private readonly misses = new Misses();
  private readonly open = new Map<number, Open>();
  private unsent: Open[] = [];
  private orders = 0;

  play(batch: Batch, control: Control): Promise<BatchReport> {
    return this.place({ batch }, control) as Promise<BatchReport>;
  }

  wake(entrant: Entrant, terms: Terms, signal: AbortSignal): Promise<Wake> {
    return this.place({ entrant, terms }, { signal, shouldStop: () => false }) as Promise<Wake>;
  }

  get needsReserve(): boolean {
    return performance.now() - this.reserveNeededAt < RESERVE_IDLE_MS;
  }

  isBusy(lease: string): boolean {
    return (this.members.get(lease)?.busy ?? 0) > 0;
  }

  /**
   * `leases` are all that may still call bots, and `active` those that get new orders. All news of a lease that
   * has gone must have been heard.
   */
  muster(leases: Lease[], active: Lease[], reserve: Lease[]): void {
    for (const member of this.members.values()) if (!leases.some(({ id }) => id === member.id)) this.dismiss(member);
    for (const lease of leases.filter(({ id }) => !this.members.has(id)))
      this.members.set(lease.id, { ...lease, load: 0, busy: 0, draft: letterAfter({}), mustHear: false });
    this.active = active.map(({ id }) => this.members.get(id) as Member);
    this.reserve = reserve.map(({ id }) => this.members.get(id) as Member);
    for (const [part, member] of this.active.entries()) {
      const { share } = member.draft;
      member.mustHear ||= share?.part !== part || share.parts !== active.length;
      member.draft.share = { part, parts: active.length };
    }
    const before = this.room;
    this.room = active.reduce((sum, { concurrency }) => sum + concurrency, 0);
    if (this.room > before) this.emit("room");
  }

  hear(news: StoredNews): void {
    for (const { order, evidence } of news.games) {
      const open = this.open.get(order);
      if (!open) continue;
      open.played++;
      if (isOutOfReach(evidence)) this.misses.forget(open.missedBy);
    }
    this.emit("news", news);
    for (const outcome of news.outcomes) {
      const open = this.open.get(outcome.order);
      if (!open) continue;
      if ("miss" in outcome) {
        this.handOver(open, outcome.miss);
        continue;
      }
      this.close(open);
      if ("fault" in outcome) open.reject(new Error(`A worker's referee failed: ${outcome.fault}`));
      else if ("played" in outcome.result) open.resolve({ ...outcome.result, played: open.played });
      else {
        if (isOutOfReach(outcome.result.evidence)) this.misses.forget(open.missedBy);
        open.resolve(outcome.result);
      }
    }
  }

  /** Passes on what the scheduler now thinks of the orders under way. */
  review(): void {
    for (const open of this.open.values()) {
      const { member, order, signal } = open;
      if (!member || open.told === "abandoned") continue;
      const word = signal.aborted ? "abandoned" : !open.told && open.shouldStop() ? "halted" : undefined;
      if (!word) continue;
      open.told = word;
      member.draft[word].push(order.id);
      member.mustHear = true;
    }
  }

  /** Hands the new orders to the workers that are least loaded, and returns what is to be posted. */
  letters(watched: boolean): { lease: string; payload: Letter }[] {
    this.unsent = this.unsent.filter((open) => !this.send(open));
    return [...this.members.values()].flatMap((member) => {
      const { id, draft, mustHear } = member;
      if (!mustHear && draft.watched === watched) return [];
      draft.watched = watched;
      member.draft = letterAfter(draft);
      member.mustHear = false;
      return { lease: id, payload: draft };
    });
  }

  /** For when the arena stops. Its workers then learn of that from their leases. */
  abandonAll(reason: unknown): void {
    for (const open of this.open.values()) open.reject(reason);
    this.open.clear();
    this.unsent = [];
  }

  private place(task: Task, control: Control): Promise<BatchReport | Wake> {
    return new Promise((resolve, reject) => {
      control.signal.throwIfAborted();
      const order = { ...task, id: ++this.orders, final: [] };
      const progress = { missedBy: new Map(), played: 0, playedBefore: 0, sentAt: 0 };
      const isLocal = urlsOf(task).some((url) => parseEndpoint(url)?.runsIn === "this-process");
      const open: Open = { ...control, ...progress, order, isLocal, resolve, reject };
      this.open.set(open.order.id, open);
      this.unsent.push(open);
      this.emit("order");
    });
  }

  /** Has another process send the practice request, or finish the game that was in play. */
  private handOver(open: Open, { url, answers }: Miss): void {
    const { order, played, playedBefore } = open;
    const { holder } = open.member as Member;
    this.misses.add(url, holder);
    this.release(open);
    open.missedBy.set(url, holder);
    open.told = undefined;
    open.playedBefore = played;
    if ("batch" in order) {
      const games = [order.batch.games[played - playedBefore]];
      open.order = { ...order, batch: { ...order.batch, games }, answers };
    }
    this.unsent.push(open);
  }

  /** False if it has to wait for a worker with room. */
  private send(open: Open): boolean {
    if (open.signal.aborted) {
      this.close(open);
      open.reject(open.signal.reason);
      return true;
    }
    const urls = urlsOf(open.order);
    const able = open.isLocal
      ? []
      : this.active.filter(({ holder }) => !urls.some((url) => this.misses.has(url, holder)));
    const isForReserve = able.length === 0 && this.active.length > 0;
    if (isForReserve) this.reserveNeededAt = performance.now();
    let best: Member | undefined;
    for (const member of isForReserve ? this.reserve : able) {
      if (member.load + weightOf(open) > member.concurrency) continue;
      if (!best || (member.busy + 1) / member.concurrency < (best.busy + 1) / best.concurrency) best = member;
    }
    if (!best) return false;
    open.member = best;
    open.sentAt = performance.now();
    best.load += weightOf(open);
    best.busy++;
    // The leader plays only when no worker can, so there is nobody left to ask after it.
    best.draft.orders.push({ ...open.order, final: best.holder === HOLDER ? urls : [...open.missedBy.keys()] });
    best.mustHear = true;
    return true;
  }

  private close(open: Open): void {
    this.open.delete(open.order.id);
    this.release(open);
  }

  private release(open: Open): void {
    if (!open.member) return;
    open.member.load -= weightOf(open);
    open.member.busy--;
    open.member = undefined;
  }

  private dismiss(member: Member): void {
    this.members.delete(member.id);
    for (const open of this.open.values()) {
      const { order, played, sentAt } = open;
      if (open.member !== member) continue;
      if ("batch" in order) {
        this.close(open);
        // A bot may still be thinking about the lost worker's request, so it gets a practice request first.
        const unsettled = [0, 1].filter((at) => !order.batch.absent?.[at]);
        open.resolve({ played, elapsedMs: performance.now() - sentAt, unsettled });
      } else {
        open.member = undefined;
        this.unsent.push(open);
      }
    }
  }
}
