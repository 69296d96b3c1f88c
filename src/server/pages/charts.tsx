import { REPLY_CLASSES_MS, type RecentForm } from "../../results/recent-form.js";
import { count, counted } from "../../support/numbers.js";
import { duration } from "../views/words.js";
import { share } from "./standings.js";

export function ReplyChart({ counts, medianMs, p95Ms, slowestMs, timeouts }: NonNullable<RecentForm["replies"]>) {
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
      {timeouts > 0 && (
        <p class="muted">These include {counted(timeouts, "timeout")}, at the time that the referee waited.</p>
      )}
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
