import type { ChartPoint, VersionCourse } from "../../results/versions.js";
import { count, counted } from "../../support/numbers.js";
import { utcText } from "../views/game-facts.js";

const TICK_STEPS = [10, 20, 50, 100, 200, 500, 1000];
const MOST_TICKS = 5;
const MOST_VERSION_LABELS = 8;
/** The share of a version's width that is left free on either side, if there are several. */
const MARGIN = 0.06;

const rounded = (percent: number): number => +percent.toFixed(2);
const lastOf = (points: ChartPoint[]): ChartPoint => points[points.length - 1];

/** Where a count of games lies between `from` and `to`. Points are kept at growing gaps, so the scale is logarithmic. */
function gamesScale(points: ChartPoint[], from: number, to: number): (games: number) => number {
  const span = Math.log(lastOf(points).games / points[0].games);
  return (games) => rounded(from + (to - from) * (span ? Math.log(games / points[0].games) / span : 0.5));
}

function GameLabels({ points }: { points: ChartPoint[] }) {
  const x = gamesScale(points, 0, 100);
  const last = lastOf(points).games;
  const between = [3, 10, 30, 100, 300, 1e3, 1e4, 1e5, 1e6].filter((games) => x(games) > 12 && x(games) < 66);
  return (
    <>
      {[points[0].games, ...between, last].map((games) => (
        <text class={games === last ? "x end" : "x"} x={`${x(games)}%`} y="100%" dy="18">
          {games === last ? counted(games, "game") : count(games)}
        </text>
      ))}
    </>
  );
}

/**
 * Each version's rating and interval as its games grew, side by side on one scale. The plot stretches to its box, and
 * the labels, placed in per cent, keep their size.
 */
export function RatingChart({ versions, numbered }: { versions: VersionCourse[]; numbered: boolean }) {
  const all = versions.flatMap(({ points }) => points);
  const [lowest, highest] = [Math.min(...all.map(({ low }) => low)), Math.max(...all.map(({ high }) => high))];
  const step = TICK_STEPS.find((size) => (highest - lowest) / size <= MOST_TICKS) ?? 2000;
  const [least, most] = [(Math.ceil(lowest / step) - 1) * step, (Math.floor(highest / step) + 1) * step];
  const y = (rating: number): number => rounded((100 * (most - rating)) / (most - least));
  const ticks = Array.from({ length: (most - least) / step + 1 }, (_, at) => least + at * step);
  const across = (place: number): number => rounded((100 * place) / versions.length);
  const margin = versions.length > 1 ? MARGIN : 0;
  const labelEvery = Math.ceil(versions.length / MOST_VERSION_LABELS);
  const textOf = (number: number, { rating, games }: ChartPoint): string =>
    `${numbered ? `Version ${number}: ` : ""}${Math.round(rating)} after ${counted(games, "game")}`;

  function course({ number, points }: VersionCourse, place: number) {
    const x = gamesScale(points, across(place + margin), across(place + 1 - margin));
    const trace = (key: "low" | "high" | "rating"): string[] =>
      points.map((point) => `${x(point.games)},${y(point[key])}`);
    return (
      <g class={place < versions.length - 1 ? "earlier" : undefined}>
        {place > 0 && <line x1={`${across(place)}%`} x2={`${across(place)}%`} y2="100%" />}
        <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
          <polygon points={[...trace("high"), ...trace("low").reverse()].join(" ")} />
          <polyline points={trace("rating").join(" ")} />
        </svg>
        {points.map((point) => (
          <circle
            cx={`${x(point.games)}%`}
            cy={`${y(point.rating)}%`}
            r={versions.length > 1 && point !== lastOf(points) ? 1.5 : 3}
          >
            <title>{`${textOf(number, point)}, ${utcText(new Date(point.at).toISOString())}`}</title>
          </circle>
        ))}
        {numbered && (versions.length - 1 - place) % labelEvery === 0 && (
          <text class="x" x={`${across(place + 0.5)}%`} y="100%" dy="18">
            v{number}
          </text>
        )}
      </g>
    );
  }

  return (
    <div class="chart rating-chart">
      <svg role="img" aria-label={versions.map(({ number, points }) => textOf(number, lastOf(points))).join(". ")}>
        {ticks.map((tick) => [
          <line x2="100%" y1={`${y(tick)}%`} y2={`${y(tick)}%`} />,
          <text class="y" dx="-8" y={`${y(tick)}%`}>
            {tick}
          </text>,
        ])}
        {!numbered && <GameLabels points={all} />}
        {versions.map(course)}
      </svg>
    </div>
  );
}
