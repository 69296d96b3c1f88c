import { tournamentRequestSchema } from "../../../protocol/api.js";
import { ARENA_LIMITS } from "../../../protocol/arena-limits.js";
import { DEFAULT_GAMES } from "../../../protocol/limits.js";
import { splitVersion } from "../../../protocol/names.js";
import { readSetting, SETTING_FIELDS, type SettingName } from "../../../protocol/plan.js";
import { demand } from "../../arena/access.js";
import { count } from "../../support/numbers.js";
import { tournamentPath } from "../views/paths.js";
import { Choices, Fieldset, Input, PostForm, RulesFields, rulesIn, Select, Submit } from "./fields.js";
import { checked, Form } from "./forms.js";
import { Heading } from "./parts.js";
import { done, keptForm } from "./posts.js";
import { all, callerFor, newPages, ownBot, type PageContext, type Site } from "./site.js";

/** With more bots than this, the list gets a filter. */
const FEW_BOTS = 12;

/** These stand in the open. The rules and the gauntlet have fields of their own, and all others are folded away. */
const MAIN: SettingName[] = ["games", "openings", "moveMs", "bankMs"];
const MORE = SETTING_FIELDS.map(([name]) => name).filter((name) => ![...MAIN, "rules", "gauntlet"].includes(name));

function requestIn(form: Form) {
  const first = form.text("gauntlet");
  const typed = SETTING_FIELDS.map(([name, field]) => {
    const text = form.text(name);
    return [name, text === undefined ? text : readSetting(field, text)];
  });
  return checked(tournamentRequestSchema, {
    ...Object.fromEntries(typed),
    bots: first ? [first, ...form.all("bots").filter((name) => name !== first)] : form.all("bots"),
    gauntlet: first !== undefined,
    rules: rulesIn(form),
  });
}

type Defaults = Partial<Record<SettingName, number>>;

function Settings({ names, form, defaults = {} }: { names: SettingName[]; form: Form; defaults?: Defaults }) {
  const inputs = SETTING_FIELDS.filter(([name]) => names.includes(name)).map(([name, { kind, label, choices }]) => {
    if (choices) return <Select name={name} label={label} value={form.text(name)} options={Object.entries(choices)} />;
    const isNumber = kind === "number" || kind === "duration";
    return <Input name={name} label={label} form={form} value={defaults[name]} type={isNumber ? "number" : "text"} />;
  });
  return <>{inputs.map((input, at) => at % 2 === 0 && <div class="field-row">{[input, inputs[at + 1]]}</div>)}</>;
}

const Entrants = ({ names, ticked }: { names: string[]; ticked: string[] }) => (
  <Fieldset name="bots" label="Bots">
    <div class="choice-tools">
      {names.length > FEW_BOTS && <input type="search" data-filter aria-label="Filter the bots" placeholder="Filter" />}
      <button type="button" class="small" data-tick="all">
        Tick all
      </button>
      <button type="button" class="small" data-tick="none">
        Tick none
      </button>
    </div>
    <Choices name="bots" options={names} ticked={ticked} />
  </Fieldset>
);

const MoreSettings = ({ form }: { form: Form }) => (
  <details open={["gauntlet", ...MORE].some((name) => name !== "onDown" && form.text(name))}>
    <summary>More settings</summary>
    <div class="form">
      <Input
        name="gauntlet"
        label="Gauntlet"
        form={form}
        placeholder="A bot's name"
        hint="This bot plays each of the others, who do not meet."
      />
      <Settings names={MORE} form={form} />
    </div>
  </details>
);

export function newTournamentPages({ arena, limits, show }: Site) {
  const { roster, settings, results, tournaments } = arena;

  function formPage(context: PageContext, form: Form) {
    demand(context.var.caller, context.var.caller.role !== "anyone", "the admin and the owners of bots");
    const own = ownBot(arena, context)?.name;
    // A link can tick two bots, and an old version is listed only then.
    const ticked = ["bot", "opponent", "bots"].flatMap((field) => form.all(field));
    const active = roster.all.flatMap((bot) => (bot.state === "active" ? bot.name : []));
    const names = [
      ...new Set([
        ...(own ? [own] : []),
        ...(ticked.some((name) => splitVersion(name).number) ? ticked : []),
        ...active,
      ]),
    ];
    const { bots, games } = ARENA_LIMITS.tournament.owner;
    const about = own
      ? `Up to ${bots} bots, ${own} among them, and ${count(games)} games. It does not change the leaderboard.`
      : "Every bot plays every other. At the ladder's clock, and with no old version in it, it counts for the leaderboard.";
    return show(
      context,
      { title: "New tournament" },
      <div class="narrow">
        <Heading title="New tournament" about={about} />
        <PostForm class="card form" action="/tournaments/new">
          <Entrants names={names} ticked={[...ticked, own ?? ""]} />
          <div class="field-row">
            <RulesFields form={form} known={results.leaderboards.rules} />
          </div>
          <Settings names={MAIN} form={form} defaults={{ games: DEFAULT_GAMES, ...settings.clock }} />
          <MoreSettings form={form} />
          <Submit label="Start the tournament" />
        </PostForm>
      </div>,
    );
  }

  return newPages()
    .get("/tournaments/new", async (context) =>
      formPage(context, keptForm(context, "/tournaments/new") ?? (await Form.of(context))),
    )
    .post("/tournaments/new", all(limits.tournament), async (context) => {
      const form = await Form.of(context);
      const caller = callerFor(
        context,
        ...[...form.all("bots"), ...form.all("gauntlet")].map((name) => roster.find(splitVersion(name).name)?.id),
      );
      return done(context, tournamentPath((await tournaments.start(caller, requestIn(form))).id));
    });
}
