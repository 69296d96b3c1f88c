import { EventEmitter } from "node:events";
import type { Assignment, Control, Delivery, Entrant, Report, Terms } from "../../arena/assignment.js";
import type { Wake } from "../../referee/wake.js";
import type { Lease } from "../../store/postgres/leases.js";
import type { Letter, Order, StoredNews, Task } from "./messages.js";

interface Member extends Lease {
  /** Assignments in play. A practice request takes up no room. */
  load: number;
  /** Orders of any kind. */
  busy: number;
  /** What it has yet to be told. */
  draft: Letter;
  mustHear: boolean;
}

interface Open extends Control {
  order: Order;
  member?: Member | undefined;
  /** How many of its games are stored. */
  played: number;
  told?: "halted" | "abandoned";
  sentAt: number;
  resolve(result: Report | Wake): void;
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

const weightOf = ({ order }: Open): number => Number("assignment" in order);

/**
 * The scheduler's delivery on a shared arena: it knows which worker has which order. It does no I/O. Whoever runs
 * it passes on the leases and the news, and posts its letters when it says `order`.
 */
export class Fleet extends EventEmitter<{ order: []; room: []; news: [news: StoredNews] }> implements Delivery {
  room = 0;
  private readonly members = new Map<string, Member>();
  /** The members that get new orders. */
  private active: Member[] = [];
  private readonly open = new Map<number, Open>();
  private unsent: Open[] = [];
  private orders = 0;

  play(assignment: Assignment, control: Control): Promise<Report> {
    return this.place({ assignment }, control) as Promise<Report>;
  }

  wake(entrant: Entrant, terms: Terms, signal: AbortSignal): Promise<Wake> {
    return this.place({ entrant, terms }, { signal, shouldStop: () => false }) as Promise<Wake>;
  }

  isBusy(lease: string): boolean {
    return (this.members.get(lease)?.busy ?? 0) > 0;
  }

  /**
   * `leases` are all that may still call bots, and `active` those that get new orders. All news of a lease that
   * has gone must have been heard.
   */
  muster(leases: Lease[], active: Lease[]): void {
    for (const member of this.members.values()) if (!leases.some(({ id }) => id === member.id)) this.dismiss(member);
    for (const lease of leases.filter(({ id }) => !this.members.has(id)))
      this.members.set(lease.id, { ...lease, load: 0, busy: 0, draft: letterAfter({}), mustHear: false });
    this.active = active.map(({ id }) => this.members.get(id) as Member);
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
    for (const { order } of news.games) {
      const open = this.open.get(order);
      if (open) open.played++;
    }
    this.emit("news", news);
    for (const outcome of news.outcomes) {
      const open = this.open.get(outcome.order);
      if (!open) continue;
      this.close(open);
      if ("result" in outcome) open.resolve(outcome.result);
      else open.reject(new Error(`A worker's referee failed: ${outcome.fault}`));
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

  private place(task: Task, control: Control): Promise<Report | Wake> {
    return new Promise((resolve, reject) => {
      control.signal.throwIfAborted();
      const open: Open = { ...control, order: { ...task, id: ++this.orders }, played: 0, sentAt: 0, resolve, reject };
      this.open.set(open.order.id, open);
      this.unsent.push(open);
      this.emit("order");
    });
  }

  /** False if it has to wait for a worker with room. */
  private send(open: Open): boolean {
    if (open.signal.aborted) {
      this.close(open);
      open.reject(open.signal.reason);
      return true;
    }
    let best: Member | undefined;
    for (const member of this.active) {
      if (member.load + weightOf(open) > member.concurrency) continue;
      if (!best || (member.busy + 1) / member.concurrency < (best.busy + 1) / best.concurrency) best = member;
    }
    if (!best) return false;
    open.member = best;
    open.sentAt = performance.now();
    best.load += weightOf(open);
    best.busy++;
    best.draft.orders.push(open.order);
    best.mustHear = true;
    return true;
  }

  private close(open: Open): void {
    this.open.delete(open.order.id);
    if (!open.member) return;
    open.member.load -= weightOf(open);
    open.member.busy--;
  }

  private dismiss(member: Member): void {
    this.members.delete(member.id);
    for (const open of this.open.values()) {
      const { order, played, sentAt } = open;
      if (open.member !== member) continue;
      if ("assignment" in order) {
        this.close(open);
        // A bot may still be thinking about the lost worker's request, so it gets a practice request first.
        const unsettled = [0, 1].filter((at) => !order.assignment.absent?.[at]);
        open.resolve({ played, elapsedMs: performance.now() - sentAt, unsettled });
      } else {
        open.member = undefined;
        this.unsent.push(open);
      }
    }
  }
}
