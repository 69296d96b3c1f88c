import { REPLY_CLASSES_MS, type RecentForm } from "../../results/recent-form.js";
import type { RatingPoint } from "../../store/leaderboards.js";
import { count, counted } from "../../support/numbers.js";
import { utcText } from "../views/game-facts.js";
import { duration } from "../views/words.js";
import { share } from "./standings.js";

const TICK_STEPS = [10, 20, 50, 100, 200, 500, 1000];
const MOST_TICKS = 5;

/**
 * A rating and its interval as the games grew. Points are kept at growing gaps, so the scale of games is
 * logarithmic. The plot stretches to its box, and the labels, placed in per cent, keep their size.
 */
export function RatingChart({ points }: { points: Omit<RatingPoint, "version" | "rules">[] }) {
  const [first, last] = [points[0], points[points.length - 1]];
  const [lowest, highest] = [
    Math.min(...points.map((point) => point.low)),
    Math.max(...points.map((point) => point.high)),
  ];
  const step = TICK_STEPS.find((size) => (highest - lowest) / size <= MOST_TICKS) ?? 2000;
  const [least, most] = [Math.floor(lowest / step) * step, (Math.floor(highest / step) + 1) * step];
  const x = (games: number): number =>
    +((100 * Math.log(games / first.games)) / Math.log(last.games / first.games)).toFixed(2);
  const y = (rating: number): number => +((100 * (most - rating)) / (most - least)).toFixed(2);
  const trace = (key: "low" | "high" | "rating"): string[] =>
    points.map((point) => `${x(point.games)},${y(point[key])}`);
  const ticks = Array.from({ length: (most - least) / step + 1 }, (_, at) => least + at * step);
  const between = [3, 10, 30, 100, 300, 1e3, 1e4, 1e5, 1e6].filter((games) => x(games) > 12 && x(games) < 66);
  const label = `From ${Math.round(first.rating)} after ${counted(first.games, "game")} to ${Math.round(last.rating)} after ${count(last.games)}`;
  return (
    <div class="chart rating-chart">
      <svg role="img" aria-label={label}>
        {ticks.map((tick) => [
          <line x2="100%" y1={`${y(tick)}%`} y2={`${y(tick)}%`} />,
          <text class="y" dx="-8" y={`${y(tick)}%`}>
            {tick}
          </text>,
        ])}
        {[first.games, ...between, last.games].map((games) => (
          <text class={games === last.games ? "x end" : "x"} x={`${x(games)}%`} y="100%" dy="18">
            {games === last.games ? counted(games, "game") : count(games)}
          </text>
        ))}
        <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
          <polygon points={[...trace("high"), ...trace("low").reverse()].join(" ")} />
          <polyline points={trace("rating").join(" ")} />
        </svg>
        {points.map(({ games, rating, at }) => (
          <circle cx={`${x(games)}%`} cy={`${y(rating)}%`} r="3">
            <title>{`${Math.round(rating)} after ${counted(games, "game")}, ${utcText(new Date(at).toISOString())}`}</title>
          </circle>
        ))}
      </svg>
    </div>
  );
}

export function ReplyChart({ counts, medianMs, p95Ms, slowestMs }: NonNullable<RecentForm["replies"]>) {
  const tallest = Math.max(...counts);
  const figures = { Median: medianMs, "95% within": p95Ms, Slowest: slowestMs };
  const classes = counts.map((replies, at) => `${replies} from ${duration(REPLY_CLASSES_MS[at - 1] ?? 0)}`);
  return (
    <>
      <dl class="figures">
        {Object.entries(figures).map(([name, ms]) => (
          <div>
            <dt>{name}</dt>
            <dd>{duration(ms)}</dd>
          </div>
        ))}
      </dl>
      <div class="chart reply-chart">
        <svg role="img" aria-label={`Replies: ${classes.join(", ")}`}>
          {counts.map(
            (replies, at) =>
              replies > 0 && [
                <rect
                  x={share(at + 0.06, counts.length)}
                  width={share(0.88, counts.length)}
                  y={share(tallest - replies, tallest)}
                  height={share(replies, tallest)}
                  rx="3"
                />,
                <text class="x" x={share(at + 0.5, counts.length)} y={share(tallest - replies, tallest)} dy="-5">
                  {count(replies)}
                </text>,
              ],
          )}
          <line x2="100%" y1="100%" y2="100%" />
          {REPLY_CLASSES_MS.map(
            (ms, at) =>
              at % 2 === 0 && (
                <text class="x" x={share(at + 1, counts.length)} y="100%" dy="18">
                  {duration(ms)}
                </text>
              ),
          )}
        </svg>
      </div>
    </>
  );
}
