/** Advisory locks are per database. The first number of each pair spells "c4ar". */
export const LEADER_LOCK = "1664377202, 1";
export const WRITE_LOCK = "1664377202, 2";

/** Notifications carry only a topic: `reports` or `leases`. */
export const LEADER_CHANNEL = "c4arena_leader";
export const WORKER_CHANNEL = "c4arena_workers";

/** What pg_stat_activity calls a worker's main connection, and each connection that works under a lease. */
export const WORKER_SESSION = "c4arena worker";
export const LEASED_SESSION = "c4arena lease ";
