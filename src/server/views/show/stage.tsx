import type { Child } from "hono/jsx";
import type { GameRecord } from "../../../../protocol/record.js";
import type { ShowData, ShowMatch, ShowRound } from "../../../../protocol/show.js";
import { Bracket } from "../bracket.js";
import { bracketTree, isBracketRound, sectionOf } from "../bracket-tree.js";
import { pointsText } from "../words.js";
import { FaceOff, Game, gameCaption, verdictOf } from "./match.js";
import { isUnderWay, roundsKnown, type Scene, tableKnown } from "./scenes.js";
import { Podium, RoundBeside, TableBeside, TableOnScreen } from "./tables.js";
import { turningPoint } from "./turning-point.js";

/** The most rounds of a bracket that can be read from the back of a room. */
const BRACKET_DEPTH = 4;

export interface Moment {
  data: ShowData;
  scene: Scene;
  /** The deciding game of the scene's match, once it has been loaded. */
  record: GameRecord | undefined;
  stones: number;
  falls: boolean;
}

/** What fills the screen in a scene. */
export interface Stage {
  heading: string;
  main: Child;
  beside?: Child;
  /** A word or two that stand out before the caption. */
  label?: string;
  caption: string;
}

function roundTitle({ summary, mainRounds }: ShowData, round: ShowRound, match?: ShowMatch): string {
  if (match?.thirdPlace) return "Match for third place";
  return isBracketRound(summary, round) || mainRounds === 1 ? round.title : `${round.title} of ${mainRounds}`;
}

function headingOf(data: ShowData, round: ShowRound, match: ShowMatch | undefined): string {
  const played = round.matches.filter(({ bots, thirdPlace }) => bots.length > 1 && !thirdPlace);
  const number = match ? played.indexOf(match) + 1 : 0;
  const title = roundTitle(data, round, match);
  return number > 0 && played.length > 1 ? `${title} · Match ${number} of ${played.length}` : title;
}

function bracketOf(data: ShowData, known: ShowRound[], current: ShowMatch | undefined): Child {
  const rounds = known.filter((round) => isBracketRound(data.summary, round));
  const tree = bracketTree(rounds);
  const place = tree.rounds[rounds.length - 1].berths.findIndex(({ match }) => match === current);
  return <Bracket {...sectionOf(tree, BRACKET_DEPTH, rounds.length - 1, Math.max(0, place))} current={current} />;
}

function matchStage({ data, scene, record, stones, falls }: Moment, known: ShowRound[]): Stage {
  const round = known[scene.round];
  const match = round.matches[scene.match];
  const isBracket = isBracketRound(data.summary, round);
  const rows = isBracket ? [] : tableKnown(data, scene, known);
  const around = {
    heading: headingOf(data, round, match),
    beside: isBracket ? (
      <RoundBeside matches={round.matches} current={match} />
    ) : (
      <TableBeside rows={rows} playing={match.bots} />
    ),
  };
  if (record && (scene.kind === "game" || scene.kind === "turning-point")) {
    const turn = scene.kind === "turning-point" ? turningPoint(record) : undefined;
    const main = <Game record={record} stones={stones} falls={falls} looksBack={turn !== undefined} />;
    return { ...around, main, label: turn && "Turning point", caption: turn?.text ?? gameCaption(record, stones) };
  }
  const about = match.bots.map((name, at) => {
    const points = rows.find((row) => row.name === name)?.points ?? 0;
    return match.seeds ? `Seed ${match.seeds[at]}` : `${pointsText(points)} ${points === 1 ? "point" : "points"}`;
  });
  const isFinal = isBracket && round.matches.filter(({ thirdPlace }) => !thirdPlace).length === 1;
  const { game } = data.rounds[scene.round].matches[scene.match];
  const left = game?.red ?? 0;
  const meeting = `${match.bots[left]} meets ${match.bots[1 - left]}.${game ? " Here is the game that settled it." : ""}`;
  const caption = scene.kind === "result" ? verdictOf(match, isFinal) : meeting;
  return { ...around, main: <FaceOff match={match} about={about} left={left} />, caption };
}

function overview({ data, scene }: Moment, known: ShowRound[]): Stage {
  const round = known[scene.round];
  const match = round.matches.at(scene.match);
  if (isBracketRound(data.summary, round)) {
    const caption = match ? `Next: ${match.bots.join(" v ")}` : "Every match has been played.";
    return { heading: headingOf(data, round, match), main: bracketOf(data, known, match), caption };
  }
  const rows = tableKnown(data, scene, known);
  const isLast = rows === data.table;
  const qualified = isLast ? data.rounds[scene.round + 1]?.matches.flatMap(({ bots }) => bots) : undefined;
  const bye = round.matches.find(({ bots }) => bots.length === 1);
  const table = qualified
    ? `The best ${qualified.length} go on to the playoff.`
    : isLast
      ? "The final table."
      : "The table so far.";
  return {
    heading: roundTitle(data, round),
    main: <TableOnScreen rows={rows} qualified={qualified} />,
    caption: bye ? `${table} ${bye.bots[0]} had this round's bye.` : table,
  };
}

function ending(moment: Moment, known: ShowRound[]): Stage {
  const { podium } = moment.data;
  if (podium) {
    const winners = podium.filter(({ rank }) => rank === 1).map(({ name }) => name);
    const caption =
      winners.length === 1 ? `${winners[0]} wins the tournament.` : `${winners.length} bots share first place.`;
    return { heading: "The result", main: <Podium rows={podium} />, caption };
  }
  if (moment.data.summary.status === "scheduled")
    return { heading: "Before the start", main: null, caption: "The tournament has not started yet." };
  const sofar = known.length > 0 ? overview(moment, known) : { heading: "Before the start", main: null };
  return isUnderWay(moment.data)
    ? { ...sofar, label: "Still in play", caption: "The next match has not ended yet." }
    : { ...sofar, caption: "The tournament stopped before its end." };
}

/** Any scene but the title. Its results come from `roundsKnown`, until the table or the tournament is over. */
export function stageOf(moment: Moment): Stage {
  const known = roundsKnown(moment.data, moment.scene);
  const { kind } = moment.scene;
  if (kind === "end") return ending(moment, known);
  return kind === "bracket" || kind === "table" ? overview(moment, known) : matchStage(moment, known);
}
