import { type Child, createContext, type JSX, useContext } from "hono/jsx";
import { newToken } from "../../arena/access.js";
import { DrawingContext } from "./drawing.js";
import { Form, HIDDEN, type Seen } from "./forms.js";

/** The fields of the `PostForm` around, if it was sent and has come back. */
const KeptContext = createContext<Form | undefined>(undefined);

interface PostFormProps {
  action: string;
  class?: string;
  /** The visitor must confirm this first. */
  question?: string | undefined;
  /** What the form is drawn from. Its route calls `Form.checkFresh` with the same thing as it is by then. */
  seen?: Seen | undefined;
  /** Doing it twice does no harm, as with Pause. Any other form is carried out once, however often it is sent. */
  repeatable?: boolean | undefined;
  enctype?: "multipart/form-data";
  children: Child;
}

/** Every form that changes something is one of these. `posts.ts` is the other end. */
export function PostForm({ action, question, seen, repeatable, children, ...others }: PostFormProps) {
  const drawing = useContext(DrawingContext);
  if (drawing) drawing.posts = true;
  const kept = drawing?.action === action ? new Form(new URLSearchParams(drawing.outcome.fields)) : undefined;
  return (
    <form method="post" action={action} data-confirm={question} {...others}>
      {!repeatable && <input type="hidden" name={HIDDEN.key} value={newToken("")} />}
      {seen !== undefined && <input type="hidden" name={HIDDEN.seen} value={String(seen)} />}
      <input type="hidden" name={HIDDEN.page} value={drawing?.address} />
      <KeptContext.Provider value={kept}>{children}</KeptContext.Provider>
    </form>
  );
}

interface Labelled {
  name: string;
  label: string;
  hint?: Child;
  /** Where the page has another use for the name. */
  id?: string;
}

/** Lets a refusal call the field by its label. */
function Label({ name, label }: Labelled) {
  useContext(DrawingContext)?.labels.set(name, label);
  return <>{label}</>;
}

export const Field = ({ name, id = name, label, hint, children }: Labelled & { children: Child }) => (
  <div class="field">
    <label for={id}>
      <Label name={name} label={label} />
    </label>
    {children}
    {hint && <small id={`${name}-hint`}>{hint}</small>}
  </div>
);

export const Fieldset = ({ name, label, children }: Labelled & { children: Child }) => (
  <fieldset>
    <legend>
      <Label name={name} label={label} />
    </legend>
    {children}
  </fieldset>
);

type InputProps = Labelled & { form?: Form } & Omit<JSX.IntrinsicElements["input"], "form">;

/** Without `form`, it shows what was typed into it before its `PostForm` was refused. A password is never shown. */
export const Input = ({ name, label, hint, form, value, ...others }: InputProps) => (
  <Field name={name} label={label} hint={hint}>
    <input
      id={name}
      name={name}
      value={others.type === "password" ? undefined : ((form ?? useContext(KeptContext))?.text(name) ?? value)}
      aria-describedby={hint ? `${name}-hint` : undefined}
      autocomplete="off"
      autocapitalize="off"
      spellcheck={false}
      {...others}
    />
  </Field>
);

type TextAreaProps = Labelled & { value?: string | null | undefined } & Omit<
    JSX.IntrinsicElements["textarea"],
    "value"
  >;

export const TextArea = ({ name, label, hint, value, ...others }: TextAreaProps) => (
  <Field name={name} label={label} hint={hint}>
    <textarea id={name} name={name} rows={3} aria-describedby={hint ? `${name}-hint` : undefined} {...others}>
      {value ?? ""}
    </textarea>
  </Field>
);

export const Tick = ({ name, label, form }: Labelled & { form: Form }) => (
  <div class="choices">
    <label>
      <input type="checkbox" name={name} value="1" checked={Boolean(form.text(name))} />
      <Label name={name} label={label} />
    </label>
  </div>
);

type Option = readonly [value: string, text: string];
type SelectProps = Labelled & {
  options: Option[];
  value: string | undefined /** The field that a choice here empties. */;
  empties?: string;
};

export const Select = ({ name, id = name, label, hint, options, value, empties }: SelectProps) => (
  <Field name={name} id={id} label={label} hint={hint}>
    <select id={id} name={name} data-empties={empties} aria-describedby={hint ? `${name}-hint` : undefined}>
      {options.map(([option, text]) => (
        <option value={option} selected={option === value}>
          {text}
        </option>
      ))}
    </select>
  </Field>
);

/** What a browser offers for the fields whose `list` is this id. */
export const Suggestions = ({ id, options }: { id: string; options: string[] }) => (
  <datalist id={id}>
    {options.map((option) => (
      <option value={option} />
    ))}
  </datalist>
);

interface ChoicesProps {
  name: string;
  options: string[];
  ticked: string[];
  /** What stands after an option's name. */
  noteOn?(option: string): Child;
}

export const Choices = ({ name, options, ticked, noteOn }: ChoicesProps) => {
  const chosen = new Set(ticked);
  return (
    <div class="choices">
      {options.map((option) => (
        <label>
          <input type="checkbox" name={name} value={option} checked={chosen.has(option)} />
          {option}
          {noteOn?.(option)}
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
      <Select name="rules" label="Rules" options={options} value={chosen} empties="otherRules" />
      <Input name="otherRules" label="Or other rules" form={form} placeholder="8x7,anti" title={OTHER_RULES_HINT} />
    </>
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

type ActionProps = Pick<PostFormProps, "question" | "seen" | "repeatable"> & { path: string; label: string };

/** A form that is only a button. */
export const Action = ({ path, label, ...others }: ActionProps) => (
  <PostForm action={path} {...others}>
    <button type="submit">{label}</button>
  </PostForm>
);
