import type { ShowData, ShowMatch, ShowRound, TableRow } from "../../../../protocol/show.js";
import { isBracketRound } from "../bracket-tree.js";

/** A match's scenes, in order. One without a deciding game has only the first and the last. */
const MATCH_SCENES = ["versus", "game", "turning-point", "result"] as const;

export interface Scene {
  kind: "title" | "bracket" | (typeof MATCH_SCENES)[number] | "table" | "end";
  /** The place of its round among all rounds, and of its match in that round. Both count from 0. */
  round: number;
  /** If it is past the round's last match, the round is over. */
  match: number;
}

const isBye = ({ bots }: ShowMatch): boolean => bots.length === 1;

/**
 * Puts each round's matches in the order of the show. A bracket's final comes after the match for third place. In
 * other rounds the matches that are over come first, and those that `earlier` had keep their places.
 */
export function inShowOrder(data: ShowData, earlier?: ShowData): ShowData {
  const rounds = data.rounds.map((round, at) => {
    const over = earlier?.rounds[at]?.matches.filter(({ decidedBy }) => decidedBy !== null) ?? [];
    const places = new Map(over.map(({ bots }, place) => [String(bots), place]));
    const placeOf = ({ bots, decidedBy, thirdPlace }: ShowMatch): number =>
      isBracketRound(data.summary, round)
        ? Number(!thirdPlace)
        : (places.get(String(bots)) ?? over.length + Number(decidedBy === null));
    return { ...round, matches: round.matches.toSorted((one, other) => placeOf(one) - placeOf(other)) };
  });
  return { ...data, rounds };
}

/** Whether more results can come without anybody's help. */
export const isUnderWay = ({ summary }: ShowData): boolean =>
  !["finished", "incomplete", "cancelled"].includes(summary.status);

/** All that can be shown so far. As a tournament goes on, only the last scene gives way to new ones. */
export function scenesOf(data: ShowData): Scene[] {
  const scenes: Scene[] = [{ kind: "title", round: 0, match: 0 }];
  const endAt = (round: number, match: number): Scene[] => [...scenes, { kind: "end", round, match }];
  for (const [round, { matches, stage }] of data.rounds.entries()) {
    const isBracket = isBracketRound(data.summary, { stage });
    for (const [match, played] of matches.entries()) {
      if (played.decidedBy === null && isUnderWay(data)) return endAt(round, match);
      if (played.decidedBy === null || isBye(played)) continue;
      if (isBracket) scenes.push({ kind: "bracket", round, match });
      for (const kind of played.game ? MATCH_SCENES : (["versus", "result"] as const))
        scenes.push({ kind, round, match });
    }
    const isFinal = data.summary.status === "finished" && round === data.rounds.length - 1;
    // A large round-robin lists no matches, so its table is known only at its end.
    if (isBracket ? isFinal : matches.length > 0 || data.table)
      scenes.push({ kind: isBracket ? "bracket" : "table", round, match: matches.length });
  }
  return endAt(Math.max(0, data.rounds.length - 1), data.rounds.at(-1)?.matches.length ?? 0);
}

/** The rounds as the audience knows them in a scene: none that is still to come, and no result that has not been shown. */
export function roundsKnown({ rounds }: ShowData, scene: Scene): ShowRound[] {
  const shown = scene.match + (scene.kind === "result" ? 1 : 0);
  const unplayed = ({ bots, seeds, thirdPlace }: ShowMatch): ShowMatch => ({
    ...{ bots, seeds, thirdPlace },
    ...{ points: bots.map(() => 0), games: 0, winner: null, decidedBy: null },
  });
  return rounds.slice(0, scene.round + 1).map((round, at) =>
    at < scene.round
      ? round
      : {
          ...round,
          matches: round.matches.map((match, place) => (place < shown || isBye(match) ? match : unplayed(match))),
        },
  );
}

/** The main stage's table by the results in `known`. Until its end, equal points share a rank. */
export function tableKnown(data: ShowData, scene: Scene, known: ShowRound[]): TableRow[] {
  const main = known.filter(({ stage }) => stage === "main");
  const isOver = data.rounds[scene.round + 1]?.stage !== "main" && scene.match === known.at(-1)?.matches.length;
  if (data.table && isOver) return data.table;
  const points = new Map(data.bots.map((name) => [name, 0]));
  for (const match of main.flatMap(({ matches }) => matches))
    for (const [at, name] of match.bots.entries()) points.set(name, (points.get(name) ?? 0) + match.points[at]);
  const rows = [...points]
    .map(([name, sum]) => ({ rank: 1, name, points: sum }))
    .sort((one, other) => other.points - one.points);
  for (let at = 1; at < rows.length; at++)
    rows[at].rank = rows[at].points === rows[at - 1].points ? rows[at - 1].rank : at + 1;
  return rows;
}

/** The first scene of the next or of the last match or round. Going back from within one leads to its own start. */
export function skip(scenes: Scene[], from: number, by: 1 | -1, unit: "match" | "round"): number {
  const starts = (at: number): boolean => {
    const [before, scene] = [scenes[at - 1], scenes[at]];
    return at === 1 || before.round !== scene.round || (unit === "match" && before.match !== scene.match);
  };
  let at = from + by;
  while (at > 0 && at < scenes.length - 1 && !starts(at)) at += by;
  return at;
}
