import { setMaxListeners } from "node:events";
import { Caps } from "../../src/arena/caps.js";
import { Ladder } from "../../src/arena/ladder.js";
import { HOST, Quota } from "../../src/arena/quota.js";
import { seededRandom } from "../../src/game/index.js";
import { Openings } from "../../src/tournament/openings.js";
import { terms } from "./scheduling.js";

/** Adds a ladder to a fake arena. Bots whose names start with "house" are house bots, and do not seek. */
export function ladderOf(arena, bots, options = {}) {
  const { cap = Infinity, capOf = () => Infinity, lastPair = 0, standings = [], owed = [] } = options;
  const [statuses, faults] = [[], []];
  const clients = new Map(bots.map(({ botId, client }) => [botId, client]));
  const clientOf = (id) => clients.get(id) ?? HOST;
  const caps = new Caps({ warn: () => {} });
  const { signal } = new AbortController();
  setMaxListeners(0, signal);
  const ladder = new Ladder({
    terms: { ...terms(), ...options.terms },
    lastPair,
    owed,
    openings: new Openings([]),
    quota: new Quota(cap, { capOf, clientOf }, []),
    caps,
    random: seededRandom(1),
    signal,
    onStatus: ({ name }, evidence) => statuses.push(`${name} is ${evidence ? "offline" : "back"}`),
    onFault: (error) => faults.push(error),
  });
  const entryOf = (entrant) => {
    const house = entrant.name.startsWith("house") ? { searches: false } : undefined;
    return { entrant, client: clientOf(entrant.botId), seeks: !house, house };
  };
  ladder.update(bots.map(entryOf), standings);
  arena.scheduler.add(ladder);
  return { ladder, statuses, faults, caps, entryOf };
}
