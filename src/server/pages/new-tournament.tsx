import { type Problem, tournamentRequestSchema } from "../../../protocol/api.js";
import { ARENA_LIMITS } from "../../../protocol/arena-limits.js";
import { demand } from "../../app/service/access.js";
import { DEFAULT_GAMES } from "../../app/tournament/plan.js";
import { count } from "../../numbers.js";
import { tournamentPath } from "../views/paths.js";
import { Choices, Input, Refused, RulesFields, rulesIn, Select, Submit } from "./fields.js";
import { attempt, checked, Form } from "./forms.js";
import { Heading } from "./parts.js";
import { all, newPages, ownBot, type PageContext, type Site } from "./site.js";

/** With more bots than this, the list gets a filter. */
const FEW_BOTS = 12;

function requestIn(form: Form) {
  const first = form.text("gauntlet");
  return checked(tournamentRequestSchema, {
    bots: first ? [first, ...form.all("bots").filter((name) => name !== first)] : form.all("bots"),
    gauntlet: first !== undefined,
    rules: rulesIn(form),
    games: form.number("games"),
    moveMs: form.number("moveMs"),
    bankMs: form.number("bankMs"),
    openings: form.text("openings"),
    onDown: form.text("onDown"),
    seed: form.text("seed"),
  });
}

const Entrants = ({ names, ticked }: { names: string[]; ticked: string[] }) => (
  <fieldset>
    <legend>Bots</legend>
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
  </fieldset>
);

const MoreSettings = ({ form }: { form: Form }) => (
  <details open={["gauntlet", "seed"].some((name) => form.text(name))}>
    <summary>More settings</summary>
    <div class="form">
      <Input
        name="gauntlet"
        label="Gauntlet"
        form={form}
        placeholder="A bot's name"
        hint="This bot plays each of the others, who do not meet."
      />
      <div class="field-row">
        <Select
          name="onDown"
          label="If a bot is down"
          value={form.text("onDown")}
          options={[
            ["stop", "Do not start"],
            ["skip", "Go on without it"],
            ["forfeit", "It loses its games"],
          ]}
        />
        <Input name="seed" label="Seed of the openings" form={form} placeholder="Drawn at random" />
      </div>
    </div>
  </details>
);

export function newTournamentPages({ arena, limits, show }: Site) {
  const { roster, settings, leaderboards, tournaments } = arena;

  function formPage(context: PageContext, form: Form, problem?: Problem) {
    demand(context.var.caller, context.var.caller.role !== "anyone", "the admin and the owners of bots");
    const own = ownBot(arena, context)?.name;
    const names = roster.all.flatMap((bot) => (bot.state === "active" ? bot.name : []));
    const { bots, games } = ARENA_LIMITS.tournament.owner;
    const about = own
      ? `Up to ${bots} bots, ${own} among them, and ${count(games)} games. It does not change the leaderboard.`
      : "Every bot plays every other. At the ladder's clock, it counts for the leaderboard.";
    return show(
      context,
      { title: "New tournament", status: problem?.status },
      <div class="narrow">
        <Heading title="New tournament" about={about} />
        <Refused problem={problem} />
        <form class="card form" method="post" action="/tournaments/new">
          <Entrants
            names={own ? [own, ...names.filter((name) => name !== own)] : names}
            ticked={[...form.all("bots"), own ?? ""]}
          />
          <div class="field-row">
            <RulesFields form={form} known={leaderboards.rules} />
          </div>
          <div class="field-row">
            <Input
              name="games"
              label="Games per pairing"
              form={form}
              value={DEFAULT_GAMES}
              type="number"
              min="2"
              step="2"
              required
            />
            <Select
              name="openings"
              label="Openings"
              value={form.text("openings")}
              options={[
                ["", "Balanced on 7x6"],
                ["random", "Random"],
                ["none", "None"],
              ]}
            />
          </div>
          <div class="field-row">
            <Input
              name="moveMs"
              label="Time a move (ms)"
              form={form}
              value={settings.clock.moveMs}
              type="number"
              min="0"
              required
            />
            <Input
              name="bankMs"
              label="Bank for a game (ms)"
              form={form}
              value={settings.clock.bankMs}
              type="number"
              min="0"
              required
            />
          </div>
          <MoreSettings form={form} />
          <Submit label="Start the tournament" />
        </form>
      </div>,
    );
  }

  return newPages()
    .get("/tournaments/new", async (context) => formPage(context, await Form.of(context)))
    .post("/tournaments/new", all(limits.tournament), async (context) => {
      const form = await Form.of(context);
      return attempt(
        arena,
        async () =>
          context.redirect(tournamentPath((await tournaments.start(context.var.caller, requestIn(form))).id), 303),
        (problem) => formPage(context, form, problem),
      );
    });
}
