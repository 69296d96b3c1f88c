import { distinctGamesOf, gamesOf, type Tally } from "./tally.js";

/**
 * Tallies as a graph in flat arrays. Each player is a node and each tally an edge. Nodes are sorted by id and edges by
 * their nodes, so that sums over them, and thus the ratings, are exactly the same whatever the order of the input.
 */
export interface Field {
  /** Everyone who has played. A node is an index into this. */
  ids: number[];
  red: Int32Array;
  yellow: Int32Array;
  /** The number of distinct games. An edge's points and draws are scaled down to it, so repeats add no evidence. */
  games: Float64Array;
  redPoints: Float64Array;
  draws: Float64Array;
}

const isEdge = (tally: Tally): boolean => gamesOf(tally) > 0 && tally.red !== tally.yellow;

/** The graph of `tallies`, in time linear in their number. It goes through them three times. */
export function fieldOf(tallies: Iterable<Tally>): Field {
  const seen = new Set<number>();
  let count = 0;
  for (const tally of tallies) {
    if (!isEdge(tally)) continue;
    seen.add(tally.red).add(tally.yellow);
    count++;
  }
  const ids = [...seen].sort((a, b) => a - b);
  const nodeOf = new Map(ids.map((id, node) => [id, node]));

  const reds = new Int32Array(count);
  const yellows = new Int32Array(count);
  const given = new Int32Array(count);
  let index = 0;
  for (const tally of tallies) {
    if (!isEdge(tally)) continue;
    reds[index] = nodeOf.get(tally.red) as number;
    yellows[index] = nodeOf.get(tally.yellow) as number;
    given[index] = index;
    index++;
  }
  const order = sortedBy(reds, sortedBy(yellows, given, ids.length), ids.length);
  const edgeOf = new Int32Array(count);
  for (let edge = 0; edge < count; edge++) edgeOf[order[edge]] = edge;

  const field: Field = {
    ids,
    red: new Int32Array(count),
    yellow: new Int32Array(count),
    games: new Float64Array(count),
    redPoints: new Float64Array(count),
    draws: new Float64Array(count),
  };
  // The tallies are read in the order given, which is their order in memory. Any other order would miss the cache.
  index = 0;
  for (const tally of tallies) {
    if (!isEdge(tally)) continue;
    const edge = edgeOf[index];
    const share = distinctGamesOf(tally) / gamesOf(tally);
    field.red[edge] = reds[index];
    field.yellow[edge] = yellows[index];
    field.games[edge] = distinctGamesOf(tally);
    field.redPoints[edge] = (tally.redWins + tally.draws / 2) * share;
    field.draws[edge] = tally.draws * share;
    index++;
  }
  return field;
}

/** Sorts `indices` stably by their keys. With half a million tallies, comparing them would take longer than the fit. */
function sortedBy(keys: Int32Array, indices: Int32Array, keyCount: number): Int32Array {
  const next = new Int32Array(keyCount + 1);
  for (let at = 0; at < keys.length; at++) next[keys[at] + 1]++;
  for (let key = 0; key < keyCount; key++) next[key + 1] += next[key];
  const sorted = new Int32Array(indices.length);
  for (let at = 0; at < indices.length; at++) sorted[next[keys[indices[at]]]++] = indices[at];
  return sorted;
}
