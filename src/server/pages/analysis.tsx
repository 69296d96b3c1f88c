import { z } from "zod";
import type { Problem } from "../../../protocol/api.js";
import { ARENA_LIMITS } from "../../../protocol/arena-limits.js";
import { cellSchema } from "../../../protocol/bot.js";
import { FILE_FORMATS, type FileFormat } from "../../../protocol/limits.js";
import type { GameRecord } from "../../../protocol/record.js";
import { hashOf } from "../../arena/access.js";
import type { PasteReading } from "../../arena/paste-thread.js";
import { Refusal } from "../../arena/refusal.js";
import { BOARD_LIMITS } from "../../game/rules.js";
import type { OptionNames } from "../../notation/options.js";
import { transcriptText } from "../../notation/transcript.js";
import { FORMAT_FILES, formatGames } from "../../notation/write.js";
import { withAccuracy } from "../../scheduler/analyse-stored.js";
import { bareTranscript, withQuery } from "../views/paths.js";
import { titleOf } from "../views/replay-state.js";
import { stonesOf, withVerdicts } from "../views/verdicts.js";
import { Field, Input, PostForm, Select, Submit } from "./fields.js";
import { attempt, Form, jsonOf } from "./forms.js";
import { Replay } from "./games.js";
import { Notices, Refused } from "./notices.js";
import { Card, Heading } from "./parts.js";
import { addressOf, unpack } from "./paste-address.js";
import { done, keptForm } from "./posts.js";
import { all, newPages, type PageContext, type Site } from "./site.js";

export const stonesSchema = z.object({ rules: z.string(), moves: z.array(cellSchema).max(BOARD_LIMITS.cells) });

const verdictsSchema = stonesSchema.extend({ opening: z.int().min(0).default(0) });

const EXAMPLE = "1. 0 0 2. +1 +1 3. -1 **";
const NO_GAME = `That text holds no game. Here is one: ${EXAMPLE}`;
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

const LINK_LASTS =
  "This game is too long for an address, so a link shows it whole for up to an hour. To keep it, download it.";
const LINK_ENDED = "That game was too long for an address, and the arena no longer has it. Paste it again.";

const textIn = (form: Form): string => (form.all("text")[0] ?? "").replace(/\r\n?/g, "\n");

const PasteForm = ({ form, titles = [] }: { form: Form; titles?: string[] }) => (
  <PostForm class="form" action="/analysis" enctype="multipart/form-data" repeatable>
    <Field
      name="text"
      label="Transcript"
      hint={`In any notation, or as a digit string such as 4453, a JSON record or a Kaggle replay. The form holds ${ARENA_LIMITS.bodyBytes / 1024} KiB in all.`}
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
        id="which-game"
        label={`Which of ${titles.length < ARENA_LIMITS.pastedGames ? "its" : "the first"} ${titles.length} games`}
        value={form.text("game")}
        options={titles.map((title, at) => [`${at + 1}`, `${at + 1}. ${title.slice(0, MAX_TITLE_CHARACTERS)}`])}
      />
    )}
    {titles.length > 1 && <input type="hidden" name="gameOf" value={hashOf(textIn(form))} />}
    <Submit label="Replay and analyse" />
  </PostForm>
);

export function analysisPages({ arena, limits, receipts, visitors, show }: Site) {
  const formPage = (context: PageContext, form: Form, problem?: Problem, titles?: string[]) =>
    show(
      context,
      { title: "Analyse a game", status: problem?.status },
      <div class="narrow">
        <Heading
          title="Analyse a game"
          about="Paste a game to replay it, and the solver will find its blunders. The page that you get has an address to share."
        />
        <Refused problem={problem} />
        <div class="card">
          <PasteForm form={form} titles={titles} />
        </div>
      </div>,
    );

  const read = (context: PageContext, form: Form): Promise<PasteReading> =>
    visitors.read(context.var.client, {
      text: textIn(form),
      rules: form.text("rules"),
      from: COUNTINGS.find(([counting]) => counting === form.text("from"))?.[0],
      optionNames: OPTION_NAMES,
      game: form.number("game") ?? 1,
    });

  /** The search is limited by time, so its verdicts are kept for a while: a link and a download then show the same. */
  async function verdictsOn(
    { var: { client } }: PageContext,
    stones: z.infer<typeof verdictsSchema>,
  ): Promise<GameRecord> {
    const id = hashOf(JSON.stringify([stones.rules, stones.opening, stones.moves]));
    const kept = receipts.get(id)?.outcome.data as GameRecord | undefined;
    if (kept) return kept;
    const data = await visitors.analyse(client, stones);
    receipts.makeRoom(client);
    receipts.put({ id, client, action: "", outcome: { data } });
    return data;
  }

  async function download(context: PageContext, game: GameRecord, format: FileFormat): Promise<Response> {
    const { extension, contentType } = FORMAT_FILES[format];
    return context.body(formatGames([withVerdicts(game, await verdictsOn(context, stonesOf(game)))], format), 200, {
      "Content-Type": contentType,
      "Content-Disposition": `attachment; filename="game.${extension}"`,
    });
  }

  async function replayPage(context: PageContext): Promise<Response> {
    const query = await Form.of(context);
    const form = keptForm(context, "/analysis") ?? query;
    if (context.var.receipt?.outcome.problem) return formPage(context, form);
    let titles: string[] = [];
    const replay = async (): Promise<Response> => {
      await unpack(form);
      if (!form.text("text") && query.text("done")) throw new Refusal(404, LINK_ENDED);
      if (!form.text("text")) return formPage(context, form);
      const { game, fault, ...reading } = await read(context, form);
      titles = reading.titles;
      if (!game) throw new Refusal(400, fault ?? NO_GAME);
      const format = FILE_FORMATS.find((name) => name === query.text("format"));
      if (format) return download(context, game, format);
      return show(
        context,
        { title: titleOf(game), script: "game.tsx" },
        <div class="stack">
          <Notices />
          <Replay
            linkTo={withQuery}
            record={game}
            stored={false}
            form={query}
            address={Object.fromEntries(new URL(context.req.url).searchParams)}
          />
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

  /** Leads to an address that holds the whole paste, or failing that as much of the chosen game as fits. */
  async function paste(context: PageContext): Promise<Response> {
    const form = await Form.of(context);
    const text = textIn(form);
    if (!text) throw new Refusal(400, NO_GAME);
    // A game's number belongs to the text in which it was chosen.
    if ((form.text("gameOf") ?? hashOf(text)) !== hashOf(text)) form.fields.delete("game");
    const whole = await addressOf(text, {
      rules: form.text("rules"),
      from: form.text("from"),
      game: form.text("game"),
    });
    if (whole) return done(context, whole);
    const fields = String(form.fields);
    const { game } = await read(context, form);
    if (!game) return done(context, "/analysis", { fields });
    const own = await addressOf(transcriptText(game, "simple"));
    if (own) return done(context, own, { fields });
    const bare = (await addressOf(bareTranscript(game))) ?? "/analysis";
    return done(context, bare, { fields, shared: true, warnings: [LINK_LASTS] });
  }

  return newPages()
    .get("/analysis", all(limits.job), replayPage)
    .post("/analysis", all(limits.job), paste)
    .post("/analysis/verdicts", all(limits.job), async (context) =>
      context.json(await verdictsOn(context, await jsonOf(context, verdictsSchema))),
    )
    .post("/games/:id/analysis", all(limits.job), async (context) => {
      const { games, leaderboards } = arena.results;
      const id = context.req.param("id");
      const game = await games.get(id);
      if (game.analysis) return context.json(game);
      await arena.store.write.addAnalyses([withAccuracy(await visitors.analyseStored(context.var.client, game))]);
      leaderboards.changed(game.rules);
      return context.json(await games.get(id));
    });
}
