import type { Child, JSX } from "hono/jsx";
import type { Problem } from "../../../protocol/api.js";
import { capitalised } from "../views/words.js";
import type { Form } from "./forms.js";
import { EvidenceView } from "./parts.js";

interface Labelled {
  name: string;
  label: string;
  hint?: Child;
}

export const Field = ({ name, label, hint, children }: Labelled & { children: Child }) => (
  <div class="field">
    <label for={name}>{label}</label>
    {children}
    {hint && <small id={`${name}-hint`}>{hint}</small>}
  </div>
);

type InputProps = Labelled & { form?: Form } & Omit<JSX.IntrinsicElements["input"], "form">;

export const Input = ({ name, label, hint, form, value, ...others }: InputProps) => (
  <Field name={name} label={label} hint={hint}>
    <input
      id={name}
      name={name}
      value={form?.text(name) ?? value}
      aria-describedby={hint ? `${name}-hint` : undefined}
      autocomplete="off"
      autocapitalize="off"
      spellcheck={false}
      {...others}
    />
  </Field>
);

type Option = readonly [value: string, text: string];
type SelectProps = Labelled & { options: Option[]; value: string | undefined };

export const Select = ({ name, label, hint, options, value }: SelectProps) => (
  <Field name={name} label={label} hint={hint}>
    <select id={name} name={name} aria-describedby={hint ? `${name}-hint` : undefined}>
      {options.map(([option, text]) => (
        <option value={option} selected={option === value}>
          {text}
        </option>
      ))}
    </select>
  </Field>
);

export const Choices = ({ name, options, ticked }: { name: string; options: string[]; ticked: string[] }) => {
  const chosen = new Set(ticked);
  return (
    <div class="choices">
      {options.map((option) => (
        <label>
          <input type="checkbox" name={name} value={option} checked={chosen.has(option)} />
          {option}
        </label>
      ))}
    </div>
  );
};

/** One example of each variant. */
const PRESETS = new Map([
  ["7x6", "classic"],
  ["7x6,anti", "a line loses"],
  ["7x6,threes", "most runs of three"],
  ["12x6,double", "two stones a turn"],
  ["7x6,two-sides", "from above or below"],
  ["7x6,four-sides", "from any side"],
  ["9x7,connect5", "lines of five"],
  ["4x4x4", "three dimensions"],
  ["41x20,unbounded", "no borders in sight"],
]);

export const OTHER_RULES_HINT = "A size, and any of connectN, anti, threes, double, unbounded, two-sides, four-sides.";

export const rulesIn = (form: Form): string | undefined => form.text("otherRules") ?? form.text("rules");

/** A choice among the arena's rules sets and the presets, or any other. Read it with `rulesIn`. */
export function RulesFields({ form, known }: { form: Form; known: string[] }) {
  const chosen = form.text("rules");
  const names = [...new Set([...known, ...PRESETS.keys(), chosen ?? known[0]])];
  const options = names.map((name): Option => [name, PRESETS.has(name) ? `${name} (${PRESETS.get(name)})` : name]);
  return (
    <>
      <Select name="rules" label="Rules" options={options} value={chosen} />
      <Input name="otherRules" label="Or other rules" form={form} placeholder="8x7,anti" title={OTHER_RULES_HINT} />
    </>
  );
}

export function Refused({ problem }: { problem: Problem | undefined }) {
  if (!problem) return null;
  const { detail, evidence } = problem;
  // The detail ends with the evidence's cause and fix, which are shown apart.
  const summary = evidence ? detail.replace(` ${evidence.cause} ${evidence.fix}`, "") : detail;
  return (
    <div class="notice refused" role="alert">
      <p>
        <strong>{capitalised(summary)}</strong>
      </p>
      {evidence && <EvidenceView {...evidence} />}
    </div>
  );
}

/** `busy` is shown from the click until the answer comes. */
export const Submit = ({ label, busy }: { label: string; busy?: string }) => (
  <div class="submit">
    <button type="submit" class="primary">
      {label}
    </button>
    {busy && <span class="while-busy">{busy}</span>}
  </div>
);

/** A button that posts a form. If `question` is given, the visitor must confirm it first. */
export const Action = ({ path, label, question }: { path: string; label: string; question?: string }) => (
  <form method="post" action={path} data-confirm={question}>
    <button type="submit">{label}</button>
  </form>
);
