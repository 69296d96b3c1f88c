import { tournamentRequestSchema } from "../../../protocol/api.js";
import { ARENA_LIMITS } from "../../../protocol/arena-limits.js";
import { DEFAULT_GAMES } from "../../../protocol/limits.js";
import { nameKey, splitVersion } from "../../../protocol/names.js";
import { readSetting, SETTING_FIELDS, type SettingName } from "../../../protocol/plan.js";
import { demand } from "../../arena/access.js";
import { count } from "../../support/numbers.js";
import { zonedTime } from "../../support/zoned-time.js";
import { tournamentPath } from "../views/paths.js";
import { Choices, Fieldset, Input, PostForm, RulesFields, rulesIn, Select, Submit, Tick } from "./fields.js";
import { checked, Form } from "./forms.js";
import { Heading, Status } from "./parts.js";
import { done, keptForm } from "./posts.js";
import { all, callerFor, newPages, ownBot, type PageContext, type Site } from "./site.js";

/** With more bots than this, the list gets a filter. */
const FEW_BOTS = 12;

/** These stand in the open. Some have fields of their own, and all others are folded away. */
const FORMAT: SettingName[] = ["rounds", "playoff"];
const MAIN: SettingName[] = ["games", "openings", "moveMs", "bankMs"];
const OWN_FIELDS: SettingName[] = ["name", "format", "rules", "gauntlet", "sprt", "onDown"];
const MORE = SETTING_FIELDS.map(([name]) => name).filter((name) => ![...FORMAT, ...MAIN, ...OWN_FIELDS].includes(name));

const FIELDS = Object.fromEntries(SETTING_FIELDS);
const SERVER_ZONE = new Intl.DateTimeFormat().resolvedOptions().timeZone;

function requestIn(form: Form) {
  const [first, startAt] = [form.text("gauntlet"), form.text("startAt")];
  const typed = SETTING_FIELDS.map(([name, field]) => {
    const text = form.text(name);
    return [name, text === undefined ? text : readSetting(field, text)];
  });
  return checked(tournamentRequestSchema, {
    ...Object.fromEntries(typed),
    bots: first ? [first, ...form.all("bots").filter((name) => nameKey(name) !== nameKey(first))] : form.all("bots"),
    gauntlet: first !== undefined && !form.text("format") && !form.text("sprt"),
    rules: rulesIn(form),
    startAt: startAt && zonedTime(startAt, form.text("timeZone") ?? SERVER_ZONE),
    open: Boolean(form.text("open")),
  });
}

const PLACEHOLDERS: Partial<Record<SettingName, string>> = {
  games: String(DEFAULT_GAMES),
  rounds: "By the number of bots",
  playoff: "No playoff",
};

type Defaults = Partial<Record<SettingName, number>>;

function Settings({ names, form, defaults = {} }: { names: SettingName[]; form: Form; defaults?: Defaults }) {
  const inputs = SETTING_FIELDS.filter(([name]) => names.includes(name)).map(([name, { kind, label, choices }]) => {
    if (choices) return <Select name={name} label={label} value={form.text(name)} options={Object.entries(choices)} />;
    const isNumber = kind === "number" || kind === "duration";
    const [type, placeholder] = [isNumber ? "number" : "text", PLACEHOLDERS[name]];
    return <Input name={name} label={label} form={form} value={defaults[name]} type={type} placeholder={placeholder} />;
  });
  return <>{inputs.map((input, at) => at % 2 === 0 && <div class="field-row">{[input, inputs[at + 1]]}</div>)}</>;
}

const Entrants = ({ names, ticked, offline }: { names: string[]; ticked: string[]; offline: Set<string> }) => (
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
    <Choices
      name="bots"
      options={names}
      ticked={ticked}
      noteOn={(name) => offline.has(name) && [" ", <Status status="offline" />]}
    />
  </Fieldset>
);

const Start = ({ form }: { form: Form }) => (
  <>
    <div class="field-row">
      <Input name="startAt" label="Start time, if not now" form={form} type="datetime-local" />
      <Input
        name="timeZone"
        label="Time zone"
        form={form}
        value={SERVER_ZONE}
        data-own-zone={form.text("timeZone") ? undefined : ""}
      />
    </div>
    <Tick name="open" label="Open: owners enter their bots until the start" form={form} />
    <Select
      name="onDown"
      label={FIELDS.onDown.label}
      value={form.text("onDown")}
      options={[
        ["", "Do not start; if it is open, it loses its games"],
        ...Object.entries(FIELDS.onDown.choices ?? {}),
      ]}
    />
  </>
);

const MoreSettings = ({ form }: { form: Form }) => (
  <details open={["gauntlet", "sprt", ...MORE].some((name) => form.text(name))}>
    <summary>More settings: gauntlet, SPRT, seed</summary>
    <div class="form">
      <Input
        name="gauntlet"
        label="Bot under test"
        form={form}
        placeholder="A bot's name"
        hint="It plays each of the others, who do not meet. In an SPRT it is the new one."
      />
      <Input
        name="sprt"
        label={FIELDS.sprt.label}
        form={form}
        hint="Two bots play until it is clear whether the new one leads by the upper bound, in Elo, or only by the lower."
      />
      <Settings names={MORE} form={form} />
    </div>
  </details>
);

export function newTournamentPages({ arena, limits, show }: Site) {
  const { roster, settings, results, tournaments, connections } = arena;

  function formPage(context: PageContext, form: Form) {
    demand(context.var.caller, context.var.caller.role !== "anyone", "the admin and the owners of bots");
    const own = ownBot(arena, context)?.name;
    // A link can tick two bots, and an old version is listed only then.
    const ticked = ["bot", "opponent", "bots"].flatMap((field) => form.all(field));
    const active = roster.all.flatMap((bot) => (bot.state === "active" ? bot.name : []));
    const offline = new Set(active.filter((name) => connections.statusOf(roster.named(name)) === "offline"));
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
      : "At the ladder's clock, and with no old version in it, it counts for the leaderboard.";
    return show(
      context,
      { title: "New tournament" },
      <div class="narrow">
        <Heading title="New tournament" about={about} />
        <PostForm class="card form by-button" action="/tournaments/new">
          <Input name="name" label={FIELDS.name.label} form={form} placeholder="Autumn final" />
          <Entrants names={names} ticked={[...ticked, own ?? ""]} offline={offline} />
          <Settings names={["format"]} form={form} />
          <Settings names={FORMAT} form={form} />
          <div class="field-row">
            <RulesFields form={form} known={results.leaderboards.rules} />
          </div>
          <Settings names={MAIN} form={form} defaults={settings.clock} />
          <Start form={form} />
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
