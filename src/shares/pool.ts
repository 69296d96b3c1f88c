/** The rule for every shared stock: a client may take more while it holds less than is still free. */
export const mayTake = (held: number, free: number): boolean => held < free;

/**
 * A stock, such as games a day or bytes of memory, that clients share by `mayTake`. One client can get half of it,
 * the next half of the rest, and so on, so a newcomer finds some left.
 */
export class Pool {
  private readonly held = new Map<string, number>();
  private taken = 0;

  constructor(private readonly size: number) {}

  get free(): number {
    return this.size - this.taken;
  }

  heldBy(client: string): number {
    return this.held.get(client) ?? 0;
  }

  allows(client: string): boolean {
    return mayTake(this.heldBy(client), this.free);
  }

  /** A negative amount is given back, but never more than the client holds. */
  take(client: string, amount: number): void {
    const before = this.heldBy(client);
    const after = Math.max(0, before + amount);
    this.taken += after - before;
    if (after > 0) this.held.set(client, after);
    else this.held.delete(client);
  }

  clear(): void {
    this.held.clear();
    this.taken = 0;
  }
}
