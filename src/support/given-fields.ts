/** Drops a request's undefined fields, which would erase existing settings when spread over them. */
export const givenFields = <Fields extends object>(fields: Fields): Fields =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as Fields;
