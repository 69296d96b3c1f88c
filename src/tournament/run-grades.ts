import type { Evidence } from "../../protocol/evidence.js";
import { nameKey } from "../../protocol/names.js";
import type { Tournament } from "../../protocol/results.js";
import type { BotSpec, NamedBot } from "../players/bot-specs.js";
import type { ForfeitGroup } from "../store/forfeits.js";
import type { Store } from "../store/queries.js";
import type { NamedAbsence } from "./director.js";
import type { ClassList } from "./grades.js";

const SETTING = "absences";

/** A cause, with the first error that the program's compiler or runtime printed. */
const withError = (cause: string, evidence?: Evidence): string =>
  [cause, ...(evidence?.log?.match(/^.*(?:error|exception|panic)\S*: .*$/im) ?? [])].join(" ");

/** Gives each row the name that its bot has in the run. `named` are the `specs`, once they are read. */
export const withNames = (list: ClassList<BotSpec>, specs: readonly BotSpec[], named: NamedBot[]): ClassList => ({
  ...list,
  rows: list.rows.map((row) => ({
    ...row,
    bot: (row.bot && named[specs.indexOf(row.bot)]?.name) ?? (typeof row.bot === "string" ? row.bot : undefined),
  })),
});

/**
 * Why bots did not play, or only forfeited. The causes are stored, since a later run that plays nothing writes the
 * grades again. They are not the tournament's own `down`, which anyone may see.
 */
export async function causesOf(
  store: Store,
  { standings }: Tournament,
  absences: NamedAbsence[],
  forfeits: ForfeitGroup[],
): Promise<Tournament["down"]> {
  const earlier: Tournament["down"] = JSON.parse((await store.read.getSetting(SETTING)) ?? "[]");
  const forfeited = forfeits
    .toReversed()
    .map(({ name, evidence }) => ({ name, cause: withError(evidence.cause, evidence) }));
  const hasPlayed = new Set(standings.flatMap(({ name, games, forfeits }) => (games > forfeits ? nameKey(name) : [])));
  const idle = [...forfeited, ...earlier].filter(({ name }) => !hasPlayed.has(nameKey(name)));
  const absent = absences.map(({ name, cause, evidence }) => ({ name, cause: withError(cause, evidence) }));
  const latest = new Map([...idle, ...absent].map((each) => [nameKey(each.name), each]));
  if (absences.length > 0) await store.write.setSetting(SETTING, JSON.stringify([...latest.values()]));
  return [...latest.values()];
}
