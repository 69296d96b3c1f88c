import { STATUS_CODES } from "node:http";
import type { Context } from "hono";
import { HTTPException } from "hono/http-exception";
import type { ZodError } from "zod";
import type { Problem } from "../../protocol/api.js";
import type { Arena } from "../arena/arena.js";
import { logFault } from "../arena/log-fault.js";
import { Refusal } from "../arena/refusal.js";
import { NotFound } from "../results/source.js";
import { storageFault } from "../store/errors.js";
import { InputError } from "../support/errors.js";

const MAX_ISSUES = 5;
const MAX_ISSUE_CHARACTERS = 200;

export function invalid({ issues }: ZodError): Refusal {
  const causes = issues
    .slice(0, MAX_ISSUES)
    .map(({ path, message }) => `${path.join(".") || "body"}: ${message}`.slice(0, MAX_ISSUE_CHARACTERS));
  return new Refusal(400, `${causes.join("; ")}.`);
}

function describe(error: unknown, { engine, log }: Arena): Pick<Problem, "status" | "detail" | "evidence"> {
  if (error instanceof Refusal) return { status: error.status, detail: error.message, evidence: error.evidence };
  if (error instanceof InputError) return { status: error instanceof NotFound ? 404 : 400, detail: error.message };
  if (error instanceof HTTPException)
    return { status: error.status, detail: error.message || "The request was refused." };
  if (engine.signal.aborted) return { status: 503, detail: "The arena is stopping. Try again shortly." };
  logFault(log, error, "A request failed.");
  const fault = storageFault(error);
  return fault
    ? { status: 503, detail: `The arena's storage has failed, and nothing was changed. For its host: ${fault}` }
    : { status: 500, detail: "The arena failed. Its log has the cause." };
}

/** The one place where an error becomes an answer. An error that no user caused is logged, and not shown. */
export function problemOf(error: unknown, arena: Arena): Problem {
  const problem = describe(error, arena);
  return { type: "about:blank", title: STATUS_CODES[problem.status] ?? "Error", ...problem };
}

export function problemResponse(context: Context, problem: Problem): Response {
  if (problem.status === 401) context.header("WWW-Authenticate", "Bearer");
  return context.json(problem, problem.status as 400, { "Content-Type": "application/problem+json" });
}
