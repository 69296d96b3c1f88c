import { standingsText } from "../tournament/result-files.js";
import type { Arena } from "./arena.js";

/** A CSV file. */
export interface Table {
  name: string;
  text: string;
}

export async function standingsTable({ results }: Arena, id: string): Promise<Table> {
  return { name: "standings", text: standingsText((await results.tournaments.get(id)).standings) };
}
