import { compileFunction } from "node:vm";

/** Compiles the body of a function of the given values, and runs it. */
export const evaluate = <Result>(body: string, values: Record<string, unknown>): Result =>
  compileFunction(`"use strict"; ${body}`, Object.keys(values))(...Object.values(values));

/**
 * Calls a fresh copy of a function. V8 folds the constants that a closure captures only if its code has no other
 * closure, so each board gets its own copy of the search. The function can use nothing but its argument and globals.
 */
export const specialise = <Parts, Made>(make: (parts: Parts) => Made, parts: Parts): Made =>
  // Under tsx, the source of a function names its inner functions through `__name`.
  evaluate(`return (${make})(parts);`, { parts, __name: (inner: unknown) => inner });

/** Integers at a fixed address. V8 would put a short array on its heap, and look it up at each access. */
export const scratchWords = (count: number): Int32Array => new Int32Array(new ArrayBuffer(4 * count));
