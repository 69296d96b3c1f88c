import type { Child } from "hono/jsx";
import { entryChangeSchema } from "../../../protocol/api.js";
import type { Tournament, TournamentSummary } from "../../../protocol/results.js";
import type { Arena } from "../../arena/arena.js";
import { gradesTable } from "../../arena/tables.js";
import { mayManageTournament } from "../../arena/tournaments.js";
import type { TournamentData } from "../../results/page-data.js";
import { findTournament } from "../../results/tournaments.js";
import { sendTable } from "../send-table.js";
import { tournamentPath, withQuery } from "../views/paths.js";
import { Action, Input, PostForm, Select, Submit } from "./fields.js";
import { checked, Form } from "./forms.js";
import { Card } from "./parts.js";
import { checkWaiting, done, keptForm } from "./posts.js";
import { all, callerFor, newPages, ownBots, type PageContext, type Site } from "./site.js";
import { PRACTISING } from "./submit.js";

/** What a visitor can do with a tournament. A page that is drawn to a file has none of it. */
export interface Controls {
  /** Buttons in the heading. */
  actions: Child;
  /** Under the list of entries. */
  entering: Child;
  /** The admin's forms, which no refresh may replace while they are being filled in. */
  forms: Child;
}

const entryPath = (id: string, name: string, action: "enter" | "withdraw"): string =>
  `${tournamentPath(id)}/entries/${encodeURIComponent(name)}/${action}`;

function Management({ summary, report }: Pick<TournamentData, "summary" | "report">) {
  const { id, status, onDown, startedAt } = summary;
  const path = tournamentPath(id);
  if (status === "finished") return null;
  if (status === "running" || status === "scheduled") {
    return (
      <>
        {!startedAt && <Action path={`${path}/start`} label="Start now" question="Close the entries and start now?" />}
        <Action path={`${path}/cancel`} label="Cancel" question="Cancel it? The games so far are kept." />
      </>
    );
  }
  const question = "Resume it, and let whoever is down lose their remaining games?";
  return (
    <>
      <Action path={`${path}/resume`} label="Resume" />
      {onDown !== "forfeit" && Boolean(report?.down.length) && (
        <Action path={`${path}/forfeit`} label="Finish with forfeits" question={question} />
      )}
    </>
  );
}

function Entering({ id, own, entries = [] }: { id: string; own: string[]; entries: Tournament["entries"] }) {
  if (own.length === 0) {
    return (
      <p class="actions">
        <a class="button primary" href={withQuery("/sign-in", { next: tournamentPath(id) })}>
          Sign in to enter your bot
        </a>
        <a class="button" href="/submit">
          Submit a bot first
        </a>
      </p>
    );
  }
  return (
    <div class="actions">
      {own.map((name) =>
        entries.some((entry) => entry.name === name) ? (
          <Action path={entryPath(id, name, "withdraw")} label={`Withdraw ${name}`} repeatable />
        ) : (
          <PostForm action={entryPath(id, name, "enter")} repeatable>
            <Submit label={`Enter ${name}`} />
          </PostForm>
        ),
      )}
    </div>
  );
}

const ChangeEntries = ({ id }: TournamentSummary) => (
  <Card title="Enter or withdraw a bot" aside="For the admin">
    <PostForm class="form" action={`${tournamentPath(id)}/entries`} repeatable>
      <Input name="bot" label="Bot" required />
      <div class="actions">
        <button type="submit">Enter it</button>
        <button type="submit" name="withdraw" value="1">
          Withdraw it
        </button>
      </div>
    </PostForm>
  </Card>
);

/** Changes whenever an entry is repointed. */
const repointStamp = (entries: Tournament["entries"] = []): string =>
  entries
    .flatMap(({ repointedAt }) => repointedAt ?? [])
    .sort()
    .at(-1) ?? "";

const Repoint = ({
  action,
  names,
  seen,
  form,
}: {
  action: string;
  names: string[];
  seen: string;
  form: Form | undefined;
}) => (
  <details class="card" open={form !== undefined}>
    <summary>Repoint an entry</summary>
    <PostForm class="form" action={action} seen={seen}>
      <p class="muted">Each entry plays at the URL that it had at the start. Everyone will see that you changed one.</p>
      <div class="field-row">
        <Select name="bot" label="Entry" options={names.map((name) => [name, name])} value={form?.text("bot")} />
        <Input name="url" label="New URL" inputmode="url" placeholder="Where its bot is now" />
      </div>
      <Submit label="Repoint" busy={PRACTISING} />
    </PostForm>
  </details>
);

export function controlsFor(arena: Arena, context: PageContext, data: TournamentData): Controls {
  const { summary, report, creator } = data;
  const { id, status, open, startedAt, cancelledBy } = summary;
  const path = tournamentPath(id);
  const isAdmin = context.var.caller.role === "admin";
  const manages = mayManageTournament(callerFor(context, creator), data) && (isAdmin || cancelledBy !== "admin");
  const own = ownBots(arena, context).flatMap(({ name, state }) => (state === "retired" ? [] : name));
  const movable = (report?.entries ?? []).flatMap(({ name }) =>
    arena.roster.find(name)?.endpoint?.kind === "house" ? [] : name,
  );
  const repoint = `${path}/repoint`;
  return {
    actions: [
      manages && <Management summary={summary} report={report} />,
      startedAt && (
        <a class="button" href={`/api/v1${path}/standings.csv`}>
          Download the standings
        </a>
      ),
      startedAt && isAdmin && (
        <a class="button" href={`${path}/grades.csv`}>
          Download the grades
        </a>
      ),
    ],
    entering: status === "scheduled" && open && !isAdmin && <Entering id={id} own={own} entries={report?.entries} />,
    forms: isAdmin && [
      status === "scheduled" && <ChangeEntries {...summary} />,
      startedAt && status !== "finished" && movable.length > 0 && (
        <Repoint
          action={repoint}
          names={movable}
          seen={repointStamp(report?.entries)}
          form={keptForm(context, repoint)}
        />
      ),
    ],
  };
}

/** The routes behind a tournament's buttons. */
export function contestPages({ arena, limits }: Site) {
  const { tournaments, entries, roster } = arena;

  async function changeEntry(context: PageContext, id: string, name: string, withdraws: boolean): Promise<Response> {
    const bot = roster.named(name);
    await entries[withdraws ? "withdraw" : "enter"](callerFor(context, bot.id), id, name);
    const notice = withdraws ? "is withdrawn." : "is entered. Keep it running from the start to the end.";
    return done(context, tournamentPath(id), { notice: `${bot.name} ${notice}` });
  }

  return newPages()
    .post("/tournaments/:id/:action{(?:start|cancel|resume|forfeit)}", all(limits.tournament), async (context) => {
      const { id, action } = context.req.param();
      const caller = callerFor(context, (await findTournament(arena.store, id)).creator);
      if (action === "start") await tournaments.startNow(caller, id);
      else if (action === "cancel") await tournaments.cancel(caller, id);
      else await tournaments.resume(caller, id, { onDown: action === "forfeit" ? action : undefined });
      return done(context, tournamentPath(id));
    })
    .post("/tournaments/:id/entries/:name/:action{(?:enter|withdraw)}", all(limits.change), (context) => {
      const { id, name, action } = context.req.param();
      return changeEntry(context, id, name, action === "withdraw");
    })
    .post("/tournaments/:id/entries", all(limits.change), async (context) => {
      const form = await Form.of(context);
      return changeEntry(context, context.req.param("id"), form.text("bot") ?? "", Boolean(form.text("withdraw")));
    })
    .post("/tournaments/:id/repoint", all(limits.change), async (context) => {
      const [id, form] = [context.req.param("id"), await Form.of(context)];
      const name = form.text("bot") ?? "";
      const change = checked(entryChangeSchema, { url: form.text("url") });
      await entries.repoint(context.var.caller, id, name, change, async () => {
        checkWaiting(context);
        form.checkFresh(repointStamp((await arena.results.tournaments.get(id)).entries), "An entry's URL");
      });
      return done(context, tournamentPath(id), { notice: `${name} plays at that address from now on.` });
    })
    .get("/tournaments/:id/grades.csv", async (context) =>
      sendTable(context, await gradesTable(arena, context.var.caller, context.req.param("id"))),
    );
}
