import type { ZodType } from "zod";
import type { Problem } from "../../../protocol/api.js";
import type { Arena } from "../../arena/arena.js";
import { Refusal } from "../../arena/refusal.js";
import { invalid, problemOf } from "../problems.js";
import type { PageContext } from "./site.js";

/** What a browser sent, in a form's body or in the query. A field that was left empty counts as absent. */
export class Form {
  constructor(private readonly fields: Pick<FormData, "getAll"> = new URLSearchParams()) {}

  static async of(context: PageContext): Promise<Form> {
    if (context.req.method !== "POST") return new Form(new URL(context.req.url).searchParams);
    const fields = await context.req.formData().catch(() => {
      throw new Refusal(400, "The form did not arrive whole. Send it again.");
    });
    return new Form(fields);
  }

  all(name: string): string[] {
    return this.fields.getAll(name).flatMap((value) => (typeof value === "string" && value.trim() ? value : []));
  }

  text(name: string): string | undefined {
    return this.all(name)[0]?.trim();
  }

  /** Text that is not a number gives NaN, which a schema then refuses. */
  number(name: string): number | undefined {
    const text = this.text(name);
    return text === undefined ? undefined : Number(text);
  }
}

export function checked<Value>(schema: ZodType<Value>, input: unknown): Value {
  const { success, data, error } = schema.safeParse(input);
  if (!success) throw invalid(error);
  return data;
}

export const jsonOf = async <Value>(context: PageContext, schema: ZodType<Value>): Promise<Value> =>
  checked(schema, await context.req.json().catch(() => undefined));

/** Carries out a form. If that is refused, `again` shows the form as it was filled in, with the reason. */
export const attempt = (
  arena: Arena,
  act: () => Promise<Response>,
  again: (problem: Problem) => Response | Promise<Response>,
): Promise<Response> => act().catch((error) => again(problemOf(error, arena)));
