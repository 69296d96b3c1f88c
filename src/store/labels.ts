import type { Clock } from "../../protocol/record.js";
import { chunks } from "./chunks.js";
import type { Db } from "./schema.js";

export interface VersionLabel {
  name: string;
  version: number;
  bot: number;
}

export interface CompetitionLabel {
  tournament: string | undefined;
  /** The name that a tournament was given. */
  event: string | undefined;
  rules: string;
  clock: Clock;
}

/** The name behind an id never changes, so each is read once and cached. Reading games then needs no joins. */
function labelled<Label>(read: (db: Db, ids: number[]) => Promise<[number, Label][]>) {
  const caches = new WeakMap<Db, Map<number, Label>>();
  return async (db: Db, ids: Iterable<number>): Promise<(id: number) => Label> => {
    const known = caches.get(db) ?? new Map<number, Label>();
    caches.set(db, known);
    for (const chunk of chunks([...new Set(ids)].filter((id) => !known.has(id)))) {
      for (const [id, label] of await read(db, chunk)) known.set(id, label);
    }
    return (id) => known.get(id) as Label;
  };
}

export const versionLabels = labelled<VersionLabel>(async (db, ids) => {
  const rows = await db
    .selectFrom("versions")
    .innerJoin("bots", "bots.id", "versions.bot")
    .select(["versions.id", "name", "number", "bot"])
    .where("versions.id", "in", ids)
    .execute();
  return rows.map(({ id, name, number, bot }) => [id, { name, version: number, bot }]);
});

export const competitionLabels = labelled<CompetitionLabel>(async (db, ids) => {
  const rows = await db
    .selectFrom("competitions")
    .select(["id", "publicId", "kind", "rules", "moveMs", "bankMs", "plan"])
    .where("id", "in", ids)
    .execute();
  return rows.map(({ id, publicId, kind, rules, moveMs, bankMs, plan }) => [
    id,
    {
      tournament: kind === "tournament" ? publicId : undefined,
      event: JSON.parse(plan ?? "{}").name,
      rules,
      clock: { moveMs, bankMs },
    },
  ]);
});

/** The names of versions. Those in `numbered` get their number too, as in `alpha@1`. */
export async function versionNames(db: Db, ids: number[], numbered: number[] = []): Promise<string[]> {
  const labelOf = await versionLabels(db, ids);
  return ids.map((id) => labelOf(id).name + (numbered.includes(id) ? `@${labelOf(id).version}` : ""));
}

/** The ids of the bots that these versions belong to. */
export async function versionBots(db: Db, ids: number[]): Promise<number[]> {
  const labelOf = await versionLabels(db, ids);
  return ids.map((id) => labelOf(id).bot);
}
