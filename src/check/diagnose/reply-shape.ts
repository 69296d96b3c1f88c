import type { Evidence } from "../../../protocol/evidence.js";
import type { Diagnosis } from "../report.js";
import { jsonOf } from "../trial.js";

const isObject = (value: unknown): value is Record<string, unknown> => typeof value === "object" && value !== null;

const COLUMN_LOOKALIKE = /^(col(umn)?(_?(index|number|id))?|move|action|x|choice|result)$/i;

function framing(evidence: Evidence): Diagnosis | undefined {
  const { code, status, body = "" } = evidence;
  if (status === undefined || status >= 300) return undefined;
  const unfinished = (code === "timeout" || code === "broken") && jsonOf(evidence) !== undefined;
  const cutShort = (code === "not-json" || code === "not-http") && /^\s*\{\s*"[^}]*$/.test(body);
  if (!cutShort && !(unfinished && !body.includes("DeadlineExceeded"))) return undefined;
  return {
    code: "content-length",
    cause: cutShort
      ? "The reply stops in the middle of its JSON, so its Content-Length seems too small."
      : "The move arrived, but the reply never ended: its Content-Length is too large or missing.",
    fix: "Set Content-Length to the number of bytes in the encoded body, or let the web framework set it.",
  };
}

function contents(evidence: Evidence): Diagnosis | undefined {
  const json = jsonOf(evidence);
  if (typeof json === "number") {
    const fix = `Wrap it in an object: {"column":${json}}.`;
    return { code: "bare-number", cause: "The reply is a bare number, not an object.", fix };
  }
  if (typeof json === "string" && isObject(jsonOf({ body: json }))) {
    const fix = "Encode the reply once. If the framework turns it into JSON, hand it the object and not a string.";
    return { code: "encoded-twice", cause: "The reply is a JSON string that holds JSON.", fix };
  }
  if (json === undefined && /^\s*\{\s*'/.test(evidence.body ?? "")) {
    const fix = "Use a JSON encoder, such as Python's json.dumps(reply), and not str(reply).";
    return { code: "single-quotes", cause: "The reply has single quotes, which JSON does not allow.", fix };
  }
  if (!isObject(json)) return undefined;
  if (typeof json.column === "string") {
    const fix = 'Send the column as a number, without quotes: {"column":3}, not {"column":"3"}.';
    return { code: "string-column", cause: '"column" is a string, not a number.', fix };
  }
  if (isObject(json.column) && "column" in json.column) {
    const fix = 'An element of legalMoves is a whole reply. Send it as it is, not inside {"column":…}.';
    return { code: "nested-move", cause: '"column" holds a whole move, not a number.', fix };
  }
  const key = "column" in json ? undefined : Object.keys(json).find((name) => COLUMN_LOOKALIKE.test(name));
  if (!key) return undefined;
  const fix = 'Name the field "column", in lower case and at the top of the reply: {"column":3}.';
  return { code: "wrong-key", cause: `The reply has "${key}" in place of "column".`, fix };
}

/** What one refused reply shows by itself: the referee's verdict, or a closer one for a common slip. */
export function diagnoseReply(evidence: Evidence): Diagnosis {
  const { code, cause, fix } = evidence;
  const misshapen = ["no-move", "wrong-type", "not-json"].includes(code);
  return framing(evidence) ?? (misshapen ? contents(evidence) : undefined) ?? { code, cause, fix };
}
