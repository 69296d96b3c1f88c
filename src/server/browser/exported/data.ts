import { nameKey, splitVersion } from "../../../../protocol/names.js";
import type { GameRecord } from "../../../../protocol/record.js";
import { type GameRow, recordOf } from "../../../store/game-records.js";
import type { VersionLabel } from "../../../store/labels.js";
import { chunkName, DATA_CALLBACK, dataFile, type GameIndex } from "../../views/exported.js";

/** A download of all games passes through every chunk, and must not keep them. */
const KEPT_FILES = 40;

const arrived = new Map<string, string>();
const loaded = new Map<string, Promise<unknown>>();
Object.assign(globalThis, { [DATA_CALLBACK]: (name: string, packed: string) => arrived.set(name, packed) });

async function read(name: string): Promise<unknown> {
  const script = Object.assign(document.createElement("script"), { src: dataFile(name) });
  await new Promise((resolve) => {
    script.onload = script.onerror = resolve;
    document.head.append(script);
  });
  script.remove();
  const packed = arrived.get(name);
  arrived.delete(name);
  if (packed === undefined) {
    loaded.delete(name);
    throw new Error(`The file ${dataFile(name)} cannot be read. Copy the whole folder of this site.`);
  }
  const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

/** What one of the site's data files holds. */
export function load<Data>(name: string): Promise<Data> {
  const data = loaded.get(name) ?? read(name);
  loaded.set(name, data);
  if (loaded.size > KEPT_FILES) loaded.delete([...loaded.keys()][0]);
  return data as Promise<Data>;
}

/** Where a game is: its chunk, and its place in that. */
export type Place = [chunk: number, at: number];

/** The games of an exported site. */
export class ExportedGames {
  private readonly versions: Map<number, GameIndex["entrants"][number]>;

  constructor(readonly index: GameIndex) {
    this.versions = new Map(index.entrants.map((entrant) => [entrant.id, entrant]));
  }

  async at([chunk, at]: Place): Promise<GameRecord> {
    const row = (await load<GameRow[]>(chunkName(chunk)))[at];
    const labelOf = (id: number) => this.versions.get(id) as VersionLabel;
    return recordOf(row, labelOf(row.red), labelOf(row.yellow), this.index.competition);
  }

  /** Ids grow with time, so only a chunk or two can hold this one. */
  async get(id: string): Promise<GameRecord> {
    for (const [chunk, { least, most }] of this.index.chunks.entries()) {
      if (id < least || id > most) continue;
      const at = (await load<GameRow[]>(chunkName(chunk))).findIndex((row) => row.id === id);
      if (at >= 0) return this.at([chunk, at]);
    }
    throw new Error("This site has no such game.");
  }

  /** Oldest first. Either name may be missing, or name a version as in `alpha@2`. */
  between(bot: string | null, opponent: string | null): Place[] {
    const [one, other] = [bot, opponent].map((text) => this.named(text));
    const meet = (red: number, yellow: number) =>
      (one.has(red) && other.has(yellow)) || (one.has(yellow) && other.has(red));
    return this.index.chunks.flatMap(({ red, yellow }, chunk) =>
      red.flatMap((id, at): Place[] => (meet(id, yellow[at]) ? [[chunk, at]] : [])),
    );
  }

  private named(text: string | null): Set<number> {
    const { name, number } = splitVersion(text ?? "");
    const found = this.index.entrants.filter(
      (entrant) =>
        !text || (nameKey(entrant.name) === nameKey(name) && entrant.version === (number ?? entrant.version)),
    );
    return new Set(found.map(({ id }) => id));
  }
}
