import { Throttled } from "../support/throttled.js";

const REFRESH_GAP_MS = 1000;

export interface Cached<Value> {
  /** Undefined until it has been worked out for the first time. */
  value: Value | undefined;
  refresh: Throttled;
}

/** Keeps results that are costly to work out. Readers get the last value while a newer one is made in the background. */
export class Cache<Value> {
  /** The entry that was used longest ago comes first. */
  readonly entries = new Map<string, Cached<Value>>();

  constructor(
    private readonly update: (key: string, entry: Cached<Value>) => Promise<void>,
    private readonly onError: (error: unknown, key: string) => void,
    private readonly limit = Infinity,
  ) {}

  /** The entry for a key. If it is new, work on its value starts at once. */
  open(key: string): Cached<Value> {
    const entry = this.entries.get(key) ?? this.create(key);
    this.entries.delete(key);
    this.entries.set(key, entry);
    if (this.entries.size > this.limit) void this.drop([...this.entries.keys()][0]);
    return entry;
  }

  async drop(key: string): Promise<void> {
    const entry = this.entries.get(key);
    this.entries.delete(key);
    await entry?.refresh.stop();
  }

  async stop(): Promise<void> {
    await Promise.all([...this.entries.values()].map(({ refresh }) => refresh.stop()));
  }

  private create(key: string): Cached<Value> {
    const onError = (error: unknown): void => this.onError(error, key);
    const refresh = new Throttled(() => this.update(key, entry), REFRESH_GAP_MS, onError);
    const entry: Cached<Value> = { value: undefined, refresh };
    refresh.ask();
    return entry;
  }
}
