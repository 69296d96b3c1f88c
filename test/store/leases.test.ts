import { expect, onTestFinished } from "vitest";
import * as leases from "../../src/store/postgres/leases.js";
import { openPostgres } from "../../src/store/postgres/open.js";
import { Session } from "../../src/store/postgres/session.js";
import { addWorkerReport, takeWorkerReports } from "../../src/store/postgres/worker-reports.js";
import { postgresTest as test, usePostgres } from "../support/postgres.js";

const postgres = usePostgres();
const LEASE = { id: "lease", leader: "term", holder: "worker", concurrency: 1 };
const HOUR_MS = 3_600_000;

async function leased() {
  const url = await postgres.newDatabase();
  await (await openPostgres({ url, role: "owner" })).close();
  const session = await Session.open(url, { settings: {}, timeoutMs: 30_000 });
  const worker = await openPostgres({ url, role: "guest", lease: LEASE.id });
  onTestFinished(() => session.close());
  onTestFinished(worker.close);
  await leases.beginTerm(session, "term", "serve", {});
  expect(await leases.takeLease(session, LEASE, HOUR_MS)).toBe(true);
  return { session, worker, send: () => worker.write((db) => addWorkerReport(db, { games: [] })) };
}

test.for([
  ["lapsed", (session) => leases.renewLease(session, LEASE.id, 0)],
  ["been surrendered", (session) => leases.surrenderLeases(session, LEASE.holder)],
  ["lost its leader", (session) => leases.endTerm(session, "term")],
])("a lease that has %s is not renewed, and nothing is written under it", async ([, end]) => {
  const { session, send } = await leased();
  await send();
  await end(session);
  expect(await leases.renewLease(session, LEASE.id, HOUR_MS)).toBe(false);
  await expect(send()).rejects.toThrow("The lease has ended.");
  expect(await takeWorkerReports(session)).toEqual([{ games: [], receipts: [] }]);
});

test("a worker that froze in a transaction is cut off when its lease lapses, and its write is undone", async () => {
  const { session, worker } = await leased();
  const frozen = worker.write(async (db) => {
    await addWorkerReport(db, { games: [] });
    expect(await leases.sweepLeases(session)).toEqual([LEASE]);
    await leases.renewLease(session, LEASE.id, 0);
    expect(await leases.sweepLeases(session)).toEqual([]);
  });
  expect(worker.isLost(await frozen.catch((error) => error))).toBe(true);
  expect(await takeWorkerReports(session)).toEqual([]);
});
