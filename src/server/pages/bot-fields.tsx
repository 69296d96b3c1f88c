import type { Bot } from "../../../protocol/api.js";
import { Choices, Fieldset, Input, OTHER_RULES_HINT, TextArea, Tick } from "./fields.js";
import type { Form } from "./forms.js";

/** What `UrlField` and `BotFields` hold, for the API's schemas to check. An emptied field means its default. */
export const botFieldsIn = (form: Form) => ({
  url: form.text("url") ?? (form.text("urlShown") ? null : undefined),
  rules: [
    ...form.all("rules"),
    ...(form
      .text("otherRules")
      ?.replace(/\s*,\s*/g, ",")
      .match(/[^\s;]+/g) ?? []),
  ],
  concurrency: form.number("concurrency") ?? 1,
  secret: form.text("secret") ?? null,
  gamesPerDay: form.number("gamesPerDay") ?? null,
  challenges: !form.text("noChallenges"),
  author: form.text("author") ?? null,
  description: form.text("description") ?? null,
});

/** A form that holds a bot's present settings. */
export function fieldsOf(bot: Partial<Bot>): URLSearchParams {
  const { url, rules, concurrency, secret, gamesPerDay, challenges, author, description } = bot;
  const single = Object.entries({
    url,
    concurrency,
    secret,
    gamesPerDay,
    author,
    // A browser sends each line break as two characters.
    description: description?.replaceAll("\n", "\r\n"),
    noChallenges: challenges === false ? "1" : "",
  });
  const entries = [...single, ...(rules ?? []).map((name) => ["rules", name])];
  return new URLSearchParams(entries.map(([name, value]): [string, string] => [`${name}`, `${value ?? ""}`]));
}

export const UrlField = ({ form }: { form: Form }) => (
  <>
    <input type="hidden" name="urlShown" value="1" />
    <Input
      name="url"
      label="URL"
      form={form}
      inputmode="url"
      placeholder="https://bot.example.com/move"
      hint="The referee posts each position to it. Only you and the admin can see it. Leave it empty for a bot that you run with c4arena connect."
    />
  </>
);

export const BotFields = ({ form, known }: { form: Form; known: string[] }) => (
  <>
    <Input name="author" label="Author" form={form} hint="Optional. Its public page shows this and the description." />
    <TextArea name="description" label="Description" class="prose" value={form.text("description")} />
    <Fieldset name="rules" label="Leaderboards">
      <Choices name="rules" options={[...new Set([...known, ...form.all("rules")])]} ticked={form.all("rules")} />
    </Fieldset>
    <details open={["otherRules", "secret", "gamesPerDay", "noChallenges"].some((name) => form.text(name))}>
      <summary>More settings</summary>
      <div class="form">
        <Input
          name="otherRules"
          label="Other leaderboards"
          form={form}
          placeholder="4x4x4 8x7,anti"
          hint={`Rules sets, with spaces between them. ${OTHER_RULES_HINT}`}
        />
        <div class="field-row">
          <Input name="concurrency" label="Games at once" form={form} type="number" min="1" placeholder="1" />
          <Input name="gamesPerDay" label="Most games a day" form={form} type="number" min="0" placeholder="No limit" />
        </div>
        <Tick name="noChallenges" label="Keep it out of other owners' tournaments" form={form} />
        <Input
          name="secret"
          label="Signing secret"
          form={form}
          placeholder="whsec_…"
          hint="With one, each request is signed as Standard Webhooks describes."
        />
      </div>
    </details>
  </>
);
