/** Whose share of time a piece of work comes from. The admin's work, and all work outside an arena, has no account. */
export interface Account {
  client: string;
  /** Rated games come before a client's other wishes. */
  rated: boolean;
}

/** A client's rated play has an account of its own, so that one pupil's tournament cannot slow the class's ladder. */
export const keyOf = (account?: Account): string => (account ? `${account.client} ${account.rated}` : "");

/** When all want more than there is, time is divided in these proportions. */
export const weightOf = (account?: Account): number => (!account ? 32 : account.rated ? 8 : 1);
