import { z } from "zod";
import type { Problem } from "../../../protocol/api.js";
import { ARENA_LIMITS } from "../../../protocol/arena-limits.js";
import { cellSchema } from "../../../protocol/bot.js";
import { Refusal } from "../../arena/refusal.js";
import { BOARD_LIMITS } from "../../game/rules.js";
import type { OptionNames } from "../../notation/options.js";
import { withQuery } from "../views/paths.js";
import { Field, Input, Refused, Select, Submit } from "./fields.js";
import { attempt, Form, jsonOf } from "./forms.js";
import { Replay, titleOf } from "./games.js";
import { Card, Heading } from "./parts.js";
import { all, newPages, type PageContext, type Site } from "./site.js";

export const stonesSchema = z.object({ rules: z.string(), moves: z.array(cellSchema).max(BOARD_LIMITS.cells) });

const verdictsSchema = stonesSchema.extend({ opening: z.int().min(0).default(0) });

const EXAMPLE = "1. 0 0 2. +1 +1 3. -1 **";
const MAX_TITLE_CHARACTERS = 80;

const COUNTINGS = [
  ["centre", "From the centre"],
  ["simple", "From 1 at the left"],
  ["zero", "From zero at the left"],
] as const;

/** Errors in a pasted game refer to this form's fields by these names. */
const OPTION_NAMES = {
  ...Object.fromEntries(COUNTINGS.map(([counting, label]) => [counting, `“${label}” below`])),
  rules: "the rules below",
} as OptionNames;

const PasteForm = ({ form, titles = [] }: { form: Form; titles?: string[] }) => (
  <form class="form" method="post" action="/analysis" enctype="multipart/form-data">
    <Field
      name="text"
      label="Transcript"
      hint={`In any notation, or as a digit string such as 4453, a JSON record or a Kaggle replay. Up to ${ARENA_LIMITS.bodyBytes / 1024} KiB.`}
    >
      {/* A parser drops one line break here, which must not be the text's own: errors count its lines. */}
      <textarea
        id="text"
        name="text"
        rows={9}
        required
        spellcheck={false}
        placeholder={EXAMPLE}
        aria-describedby="text-hint"
      >
        {form.all("text").map((text) => `\n${text}`)}
      </textarea>
    </Field>
    <Field name="file" label="Or open a file">
      <input id="file" type="file" data-fills="text" />
    </Field>
    <div class="field-row">
      <Input name="rules" label="Rules, if untagged" form={form} placeholder="7x6" />
      <Select
        name="from"
        label="Plain numbers count"
        value={form.text("from")}
        options={[["", "As written"], ...COUNTINGS.map(([counting, label]): [string, string] => [counting, label])]}
      />
    </div>
    {titles.length > 1 && (
      <Select
        name="game"
        label={`Which of ${titles.length < ARENA_LIMITS.pastedGames ? "its" : "the first"} ${titles.length} games`}
        value={form.text("game")}
        options={titles.map((title, at) => [`${at + 1}`, `${at + 1}. ${title.slice(0, MAX_TITLE_CHARACTERS)}`])}
      />
    )}
    <Submit label="Replay and analyse" />
  </form>
);

export function analysisPages({ arena, limits, visitors, show }: Site) {
  const formPage = (context: PageContext, form: Form, problem?: Problem, titles?: string[]) =>
    show(
      context,
      { title: "Analyse a game", status: problem?.status },
      <div class="narrow">
        <Heading
          title="Analyse a game"
          about="Paste a game to replay it, and the solver will find its blunders. Nothing is stored."
        />
        <Refused problem={problem} />
        <div class="card">
          <PasteForm form={form} titles={titles} />
        </div>
      </div>,
    );

  async function replayPage(context: PageContext): Promise<Response> {
    const form = await Form.of(context);
    let titles: string[] = [];
    const replay = async (): Promise<Response> => {
      const { game, fault, ...reading } = await visitors.read(context.var.client, {
        text: form.all("text")[0] ?? "",
        rules: form.text("rules"),
        from: COUNTINGS.find(([counting]) => counting === form.text("from"))?.[0],
        optionNames: OPTION_NAMES,
        game: form.number("game") ?? 1,
      });
      titles = reading.titles;
      if (!game) throw new Refusal(400, fault ?? `That text holds no game. Here is one: ${EXAMPLE}`);
      return show(
        context,
        { title: titleOf(game), script: "game.tsx" },
        <div class="stack">
          <Replay linkTo={withQuery} record={game} stored={false} form={form} />
          <div class="narrow">
            <Card title={titles.length > 1 ? "Choose another game" : "Change the transcript"}>
              <PasteForm form={form} titles={titles} />
            </Card>
          </div>
        </div>,
      );
    };
    return attempt(arena, replay, (problem) => formPage(context, form, problem, titles));
  }

  return newPages()
    .get("/analysis", async (context, next) => (context.req.query("text") ? next() : formPage(context, new Form())))
    .on(["GET", "POST"], "/analysis", all(limits.job), replayPage)
    .post("/analysis/verdicts", all(limits.job), async (context) =>
      context.json(await visitors.analyse(context.var.client, await jsonOf(context, verdictsSchema))),
    );
}
