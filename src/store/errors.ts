/** Whether a query failed because the database cannot be written just now, as on a full disk. */
export const cannotStore = (error: unknown): boolean =>
  /^(SQLITE_(FULL|IOERR|BUSY)|53100)/.test((error as NodeJS.ErrnoException | undefined)?.code ?? "");
