import { type Endpoint, parseEndpoint } from "../players/endpoints/index.js";
import { isSocketAddress } from "../players/endpoints/socket.js";
import type { Entrant } from "../scheduler/batch.js";
import type { StoredTournament } from "../store/competitions.js";
import type { StoredEntry } from "../store/entries.js";
import type { Context } from "./context.js";
import type { RosterBot } from "./roster.js";

interface Frozen extends StoredEntry {
  name: string;
  isOld: boolean;
  /** What was last made of it. The same object is handed out until its bot changes, so that batches go on. */
  made?: { from: RosterBot; entrant: Entrant; endpoint: Endpoint | undefined };
}

/** A tournament's entrants, each with the version and the address that it had at the start. */
export class FrozenField {
  private entries = new Map<number, Frozen>();

  constructor(
    private readonly context: Pick<Context, "roster" | "store">,
    private readonly tournament: StoredTournament,
  ) {}

  /** A tournament that has no entries yet, as from an earlier release, is frozen now. */
  async load(): Promise<this> {
    const { read, write } = this.context.store;
    const { id, plan } = this.tournament;
    let stored = await read.entriesOf(id);
    if (stored.length === 0) stored = await write.freezeEntries(id, plan.entrants).then(() => read.entriesOf(id));
    const names = await read.versionNames(
      stored.map(({ version }) => version),
      plan.oldVersions,
    );
    const frozen = stored.map((entry, at) => ({
      ...entry,
      name: names[at],
      isOld: plan.oldVersions?.includes(entry.version) ?? false,
    }));
    this.entries = new Map(frozen.map((entry) => [entry.version, entry]));
    return this;
  }

  /** The entrant's bot as it is now. */
  botOf(version: number): RosterBot | undefined {
    const entry = this.entries.get(version);
    return entry && this.context.roster.withId(entry.bot);
  }

  /** The entrant, or why it cannot be called at all. */
  lookUp(version: number): Entrant | string {
    const [entry, bot] = [this.entries.get(version), this.botOf(version)];
    if (!entry || !bot) return "It has been replaced by a newer version.";
    if (entry.made?.from !== bot) {
      const entrant = entrantAt(entry, bot);
      entry.made = { from: bot, entrant, endpoint: parseEndpoint(entrant.url) };
    }
    return entry.made.endpoint?.refuses?.(this.tournament.rules) ? "It cannot play these rules." : entry.made.entrant;
  }

  /** The entrants that can never play again. */
  get gone(): number[] {
    return this.tournament.plan.entrants.filter(
      (version) => typeof this.lookUp(version) === "string" || this.botOf(version)?.state === "retired",
    );
  }

  /** The socket that a bot had at the start, if it had one. */
  socketOf(botId: number): string | undefined {
    for (const { bot, place, isOld } of this.entries.values())
      if (bot === botId && !isOld && isSocketAddress(place.url)) return place.url;
    return undefined;
  }
}

/** A bot that is still where it was is called with its latest secret and concurrency, and over its latest socket. */
function entrantAt({ version, name, place, isOld }: Frozen, { entrant }: RosterBot): Entrant {
  const hasStayed = entrant.url === place.url || [entrant.url, place.url].every(isSocketAddress);
  const now = hasStayed && !isOld ? { trusted: entrant.trusted || place.trusted } : place;
  return { ...entrant, ...now, id: version, name };
}
