/** The fields of a request that have a value. Spread over settings, an undefined one would erase what is there. */
export const givenFields = <Fields extends object>(fields: Fields): Fields =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as Fields;
