const MAX_ENTRIES = 256;

/** Caches a pure function. The cache is bounded, because its keys can come from strangers. */
export function memoize<Input, Output>(
  compute: (input: Input) => Output,
  keyOf: (input: Input) => string,
): (input: Input) => Output {
  const known = new Map<string, Output>();
  return (input) => {
    const key = keyOf(input);
    let output = known.get(key);
    if (output === undefined) {
      output = compute(input);
      if (known.size >= MAX_ENTRIES) known.clear();
      known.set(key, output);
    }
    return output;
  };
}
