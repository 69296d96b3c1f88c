/**
 * Limits how many programs work at once. A slot that is given back goes to a waiter only on the next turn of the event
 * loop. A game that asks for its next move at once therefore keeps it, and few games, and processes, are under way.
 */
export class Jobs {
  private readonly waiting: (() => void)[] = [];
  private isHandingOver = false;

  constructor(private free: number) {}

  /** Returns nothing if a slot was free. */
  take(): Promise<void> | undefined {
    if (this.free <= 0) return new Promise((resolve) => this.waiting.push(resolve));
    this.free--;
    return undefined;
  }

  giveBack(): void {
    this.free++;
    if (this.waiting.length === 0 || this.isHandingOver) return;
    this.isHandingOver = true;
    setImmediate(() => {
      this.isHandingOver = false;
      for (const start of this.waiting.splice(0, this.free)) {
        this.free--;
        start();
      }
    });
  }
}
