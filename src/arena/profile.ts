import type { ArenaChange } from "../../protocol/api.js";
import type { Store } from "../store/queries.js";

const KEYS = ["title", "welcome"] as const;

type Words = Pick<ArenaChange, (typeof KEYS)[number]>;

/** What an arena says about itself. Every page shows it, so it is kept in memory. */
export class Profile {
  title: string | null = null;
  welcome: string | null = null;

  constructor(private readonly store: Store) {}

  /** The host's options take effect when they are new. The same ones at a later start leave the admin's changes alone. */
  async load(options: Words): Promise<this> {
    for (const key of KEYS) {
      const given = options[key];
      if (typeof given === "string") await this.store.write.applyOption(key, `${key}Option`, given);
      this[key] = (await this.store.read.getSetting(key)) || null;
    }
    return this;
  }

  async change(words: Words): Promise<void> {
    for (const key of KEYS) {
      if (words[key] === undefined) continue;
      await this.store.write.setSetting(key, words[key] ?? "");
      this[key] = words[key] || null;
    }
  }
}
