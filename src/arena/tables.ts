import type { StoredInvitation } from "../store/invitations.js";
import { type ClassList, gradesText } from "../tournament/grades.js";
import { standingsText } from "../tournament/result-files.js";
import { type Caller, demand } from "./access.js";
import type { Arena } from "./arena.js";
import type { RosterBot } from "./roster.js";

/** A CSV file. */
export interface Table {
  name: string;
  text: string;
}

export async function standingsTable({ results }: Arena, id: string): Promise<Table> {
  return { name: "standings", text: standingsText(await results.tournaments.get(id)) };
}

/** A row's cells by their heading and, since a heading may occur twice, by how many came before with the same one. */
function keyedCells({ label, cells }: StoredInvitation): Map<string, [heading: string, cell: string]> {
  const seen = new Map<string, number>();
  const pairs: StoredInvitation["cells"] = cells.length > 0 ? cells : [["label", label]];
  return new Map(
    pairs.map((pair) => {
      seen.set(pair[0], (seen.get(pair[0]) ?? 0) + 1);
      return [`${seen.get(pair[0])} ${pair[0]}`, pair];
    }),
  );
}

/** The invitations as one list, even if they came from several. `played` has the names in the tournament. */
function classListOf(invitations: StoredInvitation[], bots: RosterBot[], played: Set<string>): ClassList {
  const byCode = new Map(bots.map((bot) => [bot.invitation, bot.name]));
  const codes = new Set(invitations.map(({ code }) => code));
  // Somebody whose code was revoked and replaced keeps the results of the bot that came in with the old one.
  const former = bots.filter(({ invitation, name }) => invitation && !codes.has(invitation) && played.has(name));
  const byLabel = new Map(former.map((bot) => [bot.label, bot.name]));
  // Among namesakes, a label does not say whose bot that is.
  const seen = new Set<string>();
  for (const { label } of invitations) {
    if (seen.has(label)) byLabel.delete(label);
    seen.add(label);
  }
  const keyed = invitations.map(keyedCells);
  const columns = new Map(keyed.flatMap((cells) => [...cells].map(([key, [heading]]) => [key, heading])));
  const rows = invitations.map(({ code, label }, at) => {
    const own = byCode.get(code);
    const cells = [...columns.keys()].map((key) => keyed[at].get(key)?.[1] ?? "");
    return { cells, bot: own && played.has(own) ? own : (byLabel.get(label) ?? own) };
  });
  return { columns: [...columns.values()], rows, hasMark: /\P{ASCII}/u.test(JSON.stringify(rows)) };
}

export async function gradesTable({ results, store, roster }: Arena, caller: Caller, id: string): Promise<Table> {
  demand(caller, caller.role === "admin", "the admin");
  const [report, invitations] = await Promise.all([results.tournaments.get(id), store.read.listInvitations()]);
  const played = new Set(report.standings.map(({ name }) => name));
  return { name: "grades", text: gradesText(report, classListOf(invitations, roster.all, played)) };
}
