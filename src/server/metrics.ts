import type { MiddlewareHandler } from "hono";
import { routePath } from "hono/route";
import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from "prom-client";
import type { Arena } from "../arena/arena.js";
import { CAPS } from "../arena/caps.js";

/** Prometheus metrics. No label holds anything that a user wrote. */
export function createMetrics({ engine, roster, connections, feed, caps, cluster }: Arena): {
  registry: Registry;
  timing: MiddlewareHandler;
} {
  const registry = new Registry();
  const registers = [registry];
  collectDefaultMetrics({ register: registry, eventLoopMonitoringPrecision: 100 });

  const games = new Counter({
    name: "c4arena_games_total",
    help: "Games stored.",
    labelNames: ["termination"],
    registers,
  });
  const moves = new Counter({ name: "c4arena_moves_total", help: "Bots' moves in stored games.", registers });
  engine.on("stored", (stored, receipts) => {
    for (const { termination, timesMs } of stored.filter((_, at) => receipts[at] !== "dropped")) {
      games.inc({ termination });
      moves.inc(timesMs.length);
    }
  });

  const bites = new Counter({
    name: "c4arena_held_back_total",
    help: "Times that a cap began to hold back a bot, or refused a request.",
    labelNames: ["cap"],
    registers,
  });
  for (const cap of Object.keys(CAPS)) bites.inc({ cap }, 0);
  caps.on("bite", (cap) => bites.inc({ cap }));

  const gauges: [name: string, help: string, read: () => number][] = [
    ["games_in_play", "Games being played.", () => engine.scheduler.inPlay],
    ["games_unstored", "Finished games that wait for their commit.", () => engine.recorder.backlog],
    ["storage_failing", "1 while games cannot be stored.", () => Number(engine.recorder.troubled)],
    ["event_streams", "Open event streams.", () => feed.readers],
    ["connected_bots", "Bots with an open socket.", () => connections.count],
    ["workers", "Workers that hold a lease.", () => cluster?.workers ?? 0],
  ];
  for (const [name, help, read] of gauges) {
    const gauge: Gauge = new Gauge({ name: `c4arena_${name}`, help, registers, collect: () => gauge.set(read()) });
  }
  const bots: Gauge = new Gauge({
    name: "c4arena_bots",
    help: "Bots.",
    labelNames: ["status"],
    registers,
    collect: () => {
      bots.reset();
      for (const bot of roster.all) bots.inc({ status: connections.statusOf(bot) });
    },
  });

  const requests = new Histogram({
    name: "c4arena_http_request_duration_seconds",
    help: "Time until a response begins.",
    labelNames: ["method", "route", "status"],
    buckets: [0.005, 0.02, 0.05, 0.25, 1, 10],
    registers,
  });
  const timing: MiddlewareHandler = async (context, next) => {
    const end = requests.startTimer();
    await next();
    end({ method: context.req.method, route: routePath(context), status: context.res.status });
  };
  return { registry, timing };
}
