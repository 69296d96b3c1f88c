import { LEADER_CHANNEL, LEADER_LOCK, LEASED_SESSION, WORKER_CHANNEL, WORKER_SESSION } from "./names.js";
import type { Session } from "./session.js";

/**
 * A worker's right to call bots and to store games. It is valid until it lapses or its leader's term ends. The leader
 * has a row of its own, whose id is in `leader`. A row is deleted when its holder stops or it lapses.
 */
export interface Lease {
  id: string;
  leader: string;
  /** The id of the process that holds it. */
  holder: string;
  concurrency: number;
}

const UNTIL = "clock_timestamp() + $2 * interval '1 millisecond'";
const TELL_LEADER = `pg_notify('${LEADER_CHANNEL}', 'leases')`;
const TELL_WORKERS = `pg_notify('${WORKER_CHANNEL}', 'leases')`;

export async function tryToLead(session: Session): Promise<boolean> {
  const [{ taken }] = await session.query<{ taken: boolean }>(`select pg_try_advisory_lock(${LEADER_LOCK}) as taken`);
  return taken;
}

/** Closes the connections of these leases. A frozen process may be in a transaction that locks its lease's row. */
async function disconnect(session: Session, leasePattern: string): Promise<void> {
  await session.query(
    `select pg_terminate_backend(pid) from pg_stat_activity
     where datname = current_database() and usename = current_user and application_name like $1`,
    LEASED_SESSION + leasePattern,
  );
}

/** Ends the last leader's term. From here on none of its workers can store a game or renew its lease. */
export async function depose(session: Session): Promise<void> {
  await disconnect(session, "%");
  await session.query(`delete from leases where id = leader returning ${TELL_WORKERS}`);
  await session.query("delete from news");
}

/** Announces a new leader. Its `settings`, which all its workers must use, go into the column `terms`. */
export async function beginTerm(session: Session, id: string, holder: string, settings: object): Promise<void> {
  await session.query(
    `insert into leases (id, leader, holder, concurrency, terms, until) values ($1, $1, $2, 0, $3, 'infinity')
     returning ${TELL_WORKERS}`,
    id,
    holder,
    JSON.stringify(settings),
  );
}

export async function endTerm(session: Session, id: string): Promise<void> {
  await session.query(`delete from leases where id = $1 returning ${TELL_WORKERS}`, id);
}

/** The present leader and its settings, if it still has the lock. A new database does not have the table yet. */
export async function findTerm<Settings>(
  session: Session,
): Promise<{ leader: string; settings: Settings } | undefined> {
  const [{ made }] = await session.query<{ made: boolean }>("select to_regclass('leases') is not null as made");
  if (!made) return undefined;
  const [row] = await session.query<{ leader: string; terms: string }>(
    `select leader, terms from leases where id = leader and exists (
       select from pg_locks where locktype = 'advisory' and granted and (classid, objid) = (${LEADER_LOCK})
       and database = (select oid from pg_database where datname = current_database()))`,
  );
  return row && { leader: row.leader, settings: JSON.parse(row.terms) };
}

/** Takes a new lease. Returns false if its leader has gone. */
export async function takeLease(session: Session, lease: Lease, forMs: number): Promise<boolean> {
  const rows = await session.query(
    `insert into leases (id, until, leader, holder, concurrency)
     select $1, ${UNTIL}, id, $4, $5 from leases where id = $3 for key share returning ${TELL_LEADER}`,
    lease.id,
    forMs,
    lease.leader,
    lease.holder,
    lease.concurrency,
  );
  return rows.length > 0;
}

/** Extends a lease. Returns false if it has ended, after which it can never be renewed. */
export async function renewLease(session: Session, id: string, forMs: number): Promise<boolean> {
  const rows = await session.query(
    `update leases own set until = ${UNTIL}
     where id = $1 and until > clock_timestamp() and exists (select from leases where id = own.leader) returning id`,
    id,
    forMs,
  );
  return rows.length > 0;
}

/**
 * Deletes the leases of a process that has stopped calling bots, so that the leader need not wait for them to lapse.
 */
export async function surrenderLeases(session: Session, holder: string): Promise<void> {
  await session.query(`delete from leases where holder = $1 and id <> leader returning ${TELL_LEADER}`, holder);
}

/** Removes the workers' leases that have lapsed, and returns the others. */
export async function sweepLeases(session: Session): Promise<Lease[]> {
  const rows = await session.query<Lease & { lapsed: boolean }>(
    "select id, leader, holder, concurrency, until <= clock_timestamp() as lapsed from leases where id <> leader order by id",
  );
  const kept: Lease[] = [];
  for (const { lapsed, ...lease } of rows) {
    if (lapsed) await disconnect(session, lease.id);
    // Check the time again, since a renewal may have arrived in the meantime.
    const text = "delete from leases where id = $1 and until <= clock_timestamp() returning id";
    if (!lapsed || (await session.query(text, lease.id)).length === 0) kept.push(lease);
  }
  return kept;
}

/** Whether any worker has a lease or is waiting for one. */
export async function expectsWorkers(session: Session): Promise<boolean> {
  const rows = await session.query(
    `select 1 from leases where id <> leader union all
     select 1 from pg_stat_activity where datname = current_database() and application_name = $1 limit 1`,
    WORKER_SESSION,
  );
  return rows.length > 0;
}
