/** A source of numbers in [0, 1), like `Math.random`. Callers pass one in, so that a run can be repeated. */
export type Random = () => number;

/** A generator whose sequence depends on `seed` alone, on every machine and in every release. */
export function seededRandom(seed: string | number): Random {
  let state = 0x811c9dc5 | 0;
  for (const character of String(seed)) state = Math.imul(state ^ (character.codePointAt(0) as number), 0x01000193);
  return () => {
    state = (state + 0x9e3779b9) | 0;
    let mixed = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
    return ((mixed ^ (mixed >>> 16)) >>> 0) / 2 ** 32;
  };
}

export const pick = <Item>(items: readonly Item[], random: Random): Item => items[Math.floor(random() * items.length)];
