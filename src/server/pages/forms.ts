import type { core, ZodType } from "zod";
import type { Problem } from "../../../protocol/api.js";
import type { Arena } from "../../arena/arena.js";
import { Refusal } from "../../arena/refusal.js";
import { count } from "../../support/numbers.js";
import { invalid, problemOf } from "../problems.js";
import type { PageContext } from "./site.js";

/** The hidden fields that `PostForm` adds. */
export const HIDDEN = { key: "form-key", page: "form-page", seen: "form-seen" } as const;

/** What a form was drawn from, such as a bot's settings or its version number. */
export type Seen = URLSearchParams | string | number;

/** What a browser sent, in a form's body or in the query. A field that was left empty counts as absent. */
export class Form {
  constructor(readonly fields = new URLSearchParams()) {}

  static async of(context: PageContext): Promise<Form> {
    if (context.req.method !== "POST") return new Form(new URL(context.req.url).searchParams);
    const sent = await context.req.formData().catch(() => {
      throw new Refusal(400, "The form did not arrive whole. Send it again.");
    });
    return new Form(
      new URLSearchParams([...sent].filter((field): field is [string, string] => typeof field[1] === "string")),
    );
  }

  all(name: string): string[] {
    return this.fields.getAll(name).filter((value) => value.trim());
  }

  text(name: string): string | undefined {
    return this.all(name)[0]?.trim();
  }

  /** Text that is not a number gives NaN, which a schema then refuses. */
  number(name: string): number | undefined {
    const text = this.text(name);
    return text === undefined ? undefined : Number(text);
  }

  /** Refuses the form if its `seen` is no longer so. `what` starts the sentence, as in "The settings". */
  checkFresh(present: Seen, what: string): void {
    const seen = this.fields.get(HIDDEN.seen);
    if (seen === null || seen === String(present)) return;
    throw new Refusal(
      409,
      `${what} changed after you opened this page, so nothing was done. The page is up to date now: check it, and try again.`,
    );
  }

  /** The present values, with only those fields replaced that the visitor changed in this form. */
  over(present: URLSearchParams): Form {
    const seen = new Form(new URLSearchParams(this.text(HIDDEN.seen)));
    const merged = new URLSearchParams(this.fields);
    for (const name of new Set([...seen.fields.keys(), ...present.keys()])) {
      if (String(this.all(name).sort()) !== String(seen.all(name).sort())) continue;
      merged.delete(name);
      for (const value of present.getAll(name)) merged.append(name, value);
    }
    return new Form(merged);
  }
}

/** What is wrong with a field, in words that can follow its label. A schema's own message comes first. */
function inPlainWords(issue: core.$ZodRawIssue): string {
  if (issue.code === "too_big" || issue.code === "too_small") {
    const bound =
      issue.code === "too_big" ? `at most ${count(Number(issue.maximum))}` : `at least ${count(Number(issue.minimum))}`;
    if (issue.origin === "string") return `must have ${bound} characters`;
    return issue.origin === "array" ? `must number ${bound}` : `must be ${bound}`;
  }
  if (issue.input === undefined) return "must be filled in";
  if (issue.code === "invalid_type" && typeof issue.input === "number") return "must be a whole number";
  if (issue.code === "invalid_value") return `must be one of ${issue.values.join(", ")}`;
  return "cannot be read";
}

export function checked<Value>(schema: ZodType<Value>, input: unknown): Value {
  const { success, data, error } = schema.safeParse(input, { error: inPlainWords });
  if (!success) throw invalid(error);
  return data;
}

export const jsonOf = async <Value>(context: PageContext, schema: ZodType<Value>): Promise<Value> =>
  checked(schema, await context.req.json().catch(() => undefined));

/** Carries out a form that is sent by GET. If that is refused, `again` shows it as it was filled in, with the reason. */
export const attempt = (
  arena: Arena,
  act: () => Promise<Response>,
  again: (problem: Problem) => Response | Promise<Response>,
): Promise<Response> => act().catch((error) => again(problemOf(error, arena)));
