/** Pairs of the places 0 to `size - 1`, in which each place is once. */
export type Pairs = number[][];

/** Rounds in which each of an even number of places meets every other: the last stays, and the rest turn in a circle. */
export function circleRounds(size: number): Pairs[] {
  const circle = size - 1;
  return Array.from({ length: circle }, (_, round) =>
    Array.from({ length: size / 2 }, (_, step) => [
      (round + step) % circle,
      step === 0 ? circle : (round - step + circle) % circle,
    ]),
  );
}
