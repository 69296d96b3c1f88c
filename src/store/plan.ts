import type { PairGame } from "../rating/pair-series.js";
import type { Slot } from "./add-games.js";
import type { Tables } from "./schema.js";

/** What a tournament is to play. It is stored as JSON, so its fields are part of the database's format. */
export interface Plan {
  /** Version ids. The first is the subject of a gauntlet or an SPRT. */
  entrants: number[];
  /** Entrants that a resumed run left out. Their games stand, and they are owed no more. */
  withdrawn: number[];
  /** Null for an SPRT without a limit. */
  gamesPerPairing: number | null;
  gauntlet: boolean;
  sprt?: [elo0: number, elo1: number] | undefined;
  /** A mode, or the cells of each opening. */
  openings: "none" | "random" | "balanced" | number[][];
  seed: string;
  wakeMs?: number | undefined;
  onDown: "stop" | "skip" | "forfeit";
}

export const formatOf = ({ sprt, gauntlet }: Pick<Plan, "sprt" | "gauntlet">): "sprt" | "gauntlet" | "round-robin" =>
  sprt ? "sprt" : gauntlet ? "gauntlet" : "round-robin";

/** Who is to meet whom. */
export function pairingsOf({ entrants, gauntlet }: Pick<Plan, "entrants" | "gauntlet">): [number, number][] {
  const hosts = gauntlet ? entrants.slice(0, 1) : entrants;
  return hosts.flatMap((one, at) => entrants.slice(at + 1).map((other): [number, number] => [one, other]));
}

/** A game between a plan's first two entrants, as the first one sees it. */
export function pairGameOf(
  { entrants: [first, second] }: Plan,
  { pair, red, yellow, result }: Omit<Slot, "competition"> & Pick<Tables["games"], "result">,
  repeat: boolean,
): PairGame | undefined {
  if (!(red === first && yellow === second) && !(red === second && yellow === first)) return undefined;
  return { pair, repeat, points: result === "1/2-1/2" ? 0.5 : Number((result === "1-0") === (red === first)) };
}
