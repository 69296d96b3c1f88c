import type { z } from "zod";
import { quoted } from "./escape.js";
import { Fault } from "./fault.js";

const TYPE_NAMES: Record<string, string> = {
  int: "a whole number",
  boolean: "true or false",
  array: "a list",
  object: "an object",
  record: "an object",
};

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** Other languages write null for a field that has no value. */
const withoutNulls = (value: unknown): unknown =>
  isObject(value) ? Object.fromEntries(Object.entries(value).filter(([, field]) => field !== null)) : value;

function expected(issue: z.core.$ZodIssue): string {
  if (issue.code === "invalid_type") return TYPE_NAMES[issue.expected] ?? `a ${issue.expected}`;
  if (issue.code === "invalid_value") return `one of ${issue.values.map((value) => JSON.stringify(value)).join(", ")}`;
  return issue.code === "too_small" ? `at least ${issue.minimum}` : "smaller";
}

function shown(value: unknown): string {
  if (typeof value === "string") return quoted(value);
  return Array.isArray(value) ? "a list" : isObject(value) ? "an object" : String(value);
}

/** Parses a JSON value by its schema, or throws a `Fault` that names the first wrong field. `name` names the value. */
export function checked<Value>(schema: z.ZodType<Value>, value: unknown, name: string): Value {
  const plain = schema.safeParse(value);
  if (plain.success) return plain.data;
  const result = schema.safeParse(withoutNulls(value), { reportInput: true });
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  const field = quoted(issue.path.findLast((key) => typeof key === "string") ?? name);
  const state = issue.input === undefined ? "missing; it" : `${shown(issue.input)}, but`;
  throw new Fault(`${field} is ${state} must be ${expected(issue)}`);
}
