import type { StoredTournament } from "../store/competitions.js";
import type { GameRow } from "../store/game-records.js";
import { findRows } from "../store/games.js";
import { type CompetitionLabel, competitionLabels, type VersionLabel, versionLabels } from "../store/labels.js";
import type { HeadToHead } from "../store/leaderboards.js";
import { checkMigrations, MIGRATIONS } from "../store/migrate.js";
import type { Db } from "../store/schema.js";
import { competitionIds, talliesOf } from "../store/tallies.js";

const CHUNK = { limit: 200, bytes: 2 ** 20 };

/** Whether an earlier release wrote the database, and no later one has opened it since. */
export const isOutdated = async (db: Db): Promise<boolean> =>
  (await checkMigrations(db)) < Object.keys(MIGRATIONS).length;

/** A tournament's next games as they are stored, oldest first. They hold what a public record holds, and no more. */
export const gameChunk = (db: Db, competition: number, after: number): Promise<{ rows: GameRow[]; hasMore: boolean }> =>
  findRows(db, { competition }, { after, order: "asc", ...CHUNK });

export interface Entrant extends VersionLabel {
  /** The version's id. */
  id: number;
  rivals: HeadToHead[];
}

/** A tournament's label, and its entrants in the order given, each with its results against the others. */
export async function fieldOf(
  db: Db,
  { id, plan }: StoredTournament,
): Promise<{ label: CompetitionLabel; entrants: Entrant[] }> {
  const labelOf = await versionLabels(db, plan.entrants);
  const rivals = new Map(plan.entrants.map((entrant) => [entrant, new Map<number, HeadToHead>()]));
  function add(one: number, other: number, wins: number, draws: number, losses: number): void {
    const { name: opponent, version } = labelOf(other);
    const sum = rivals.get(one)?.get(other) ?? { wins: 0, draws: 0, losses: 0 };
    rivals
      .get(one)
      ?.set(other, { opponent, version, wins: sum.wins + wins, draws: sum.draws + draws, losses: sum.losses + losses });
  }
  const players = plan.entrants.toSorted((one, other) => one - other);
  for (const { red, yellow, redWins, draws, yellowWins } of await talliesOf(
    db,
    competitionIds(db).where("id", "=", id),
    players,
  )) {
    add(red, yellow, redWins, draws, yellowWins);
    add(yellow, red, yellowWins, draws, redWins);
  }
  return {
    label: (await competitionLabels(db, [id]))(id),
    entrants: plan.entrants.map((entrant) => ({
      id: entrant,
      ...labelOf(entrant),
      rivals: [...(rivals.get(entrant)?.values() ?? [])],
    })),
  };
}
