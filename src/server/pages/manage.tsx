import {
  type Bot,
  type BotChange,
  botChangeSchema,
  type ForfeitPage,
  type Problem,
  pageQuerySchema,
} from "../../../protocol/api.js";
import { botPath, gamePath, withQuery } from "../views/paths.js";
import { capitalised } from "../views/words.js";
import { BotFields, botFieldsIn, fieldsOf, UrlField } from "./bot-fields.js";
import { Action, Input, Refused, Submit } from "./fields.js";
import { attempt, checked, Form } from "./forms.js";
import { Card, Empty, EvidenceView, Heading, Older, Status, Warnings, When } from "./parts.js";
import { all, newPages, type PageContext, type Site } from "./site.js";
import { PRACTISING, Token } from "./submit.js";

const FORFEITS = 10;

export const managePath = (name: string): string => `${botPath(name)}/manage`;

const CHANGES: Record<string, BotChange> = {
  pause: { paused: true },
  resume: { paused: false },
  disqualify: { disqualified: true },
  requalify: { disqualified: false },
};

const NewVersion = ({ bot: { name, version, house } }: { bot: Bot }) => (
  <form
    class="form"
    method="post"
    action={`${managePath(name)}/version`}
    data-confirm={`Rate ${name} afresh, as version ${version + 1}?`}
  >
    {!house && (
      <Input
        name="newUrl"
        label="Its own address, if it has one"
        inputmode="url"
        hint={`Leave version ${version} running where it is, and the two can play a match.`}
      />
    )}
    <Submit label={`Start version ${version + 1}`} busy={PRACTISING} />
  </form>
);

function Disqualification({ bot: { name, disqualified } }: { bot: Bot }) {
  const path = managePath(name);
  return (
    <div class="action-list">
      <p>A disqualified bot is paused, and its games count in no rating. They stay stored.</p>
      {disqualified ? (
        <Action path={`${path}/requalify`} label="Count its games again" />
      ) : (
        <Action
          path={`${path}/disqualify`}
          label="Disqualify"
          question={`Take the games of ${name} out of all ratings?`}
        />
      )}
    </div>
  );
}

function Actions({ bot: { name, status, house, pausedByAdmin }, isAdmin }: { bot: Bot; isAdmin: boolean }) {
  const path = managePath(name);
  return (
    <div class="action-list">
      <p>A paused bot keeps its rating, holds no rank, and gets no games.</p>
      {pausedByAdmin && !isAdmin ? (
        <strong>Paused by the admin</strong>
      ) : status === "paused" ? (
        <Action path={`${path}/resume`} label="Resume" />
      ) : (
        <Action path={`${path}/pause`} label="Pause" />
      )}
      {!house && [
        <p>A new token ends the old one.</p>,
        <Action
          path={`${path}/token`}
          label="Replace the token"
          question="Replace the token? The old one will stop working."
        />,
      ]}
      <p>Retiring is final. Its games are kept.</p>
      <Action path={`${path}/retire`} label="Retire" question={`Retire ${name}? This cannot be undone.`} />
    </div>
  );
}

const Forfeits = ({ forfeits }: ForfeitPage) =>
  forfeits.length === 0 ? (
    <Empty>It has forfeited no game.</Empty>
  ) : (
    <div>
      {forfeits.map(({ game, date, evidence }, at) => (
        <details class="forfeit" open={at === 0}>
          <summary>
            {capitalised(evidence.termination.replace("-", " "))} <When date={date} />
          </summary>
          <EvidenceView {...evidence} />
          <a href={gamePath(game)}>Replay this game</a>
        </details>
      ))}
    </div>
  );

/** What came of a form. */
interface Outcome {
  sent?: Form | undefined;
  problem?: Problem;
  warnings?: string[];
}

export function managePages({ arena, limits, sessions, show }: Site) {
  const { bots, views, roster, results } = arena;

  async function managePage(
    context: PageContext,
    name: string,
    { sent, problem, warnings }: Outcome = {},
  ): Promise<Response> {
    const { caller } = context.var;
    const { cursor, saved } = context.req.query();
    const forfeits = await views.forfeits(caller, name, checked(pageQuerySchema, { cursor, limit: FORFEITS }));
    const bot = views.of(caller, roster.named(name));
    const form = sent ?? new Form(fieldsOf(bot));
    return show(
      context,
      { title: `Manage ${bot.name}`, status: problem?.status },
      <>
        <Heading title={`Manage ${bot.name}`} about={[<Status status={bot.status} />, ` · version ${bot.version}`]}>
          <a class="button" href={botPath(bot.name)}>
            Back to its page
          </a>
        </Heading>
        <Refused problem={problem} />
        {(saved || warnings) && <p class="notice done">The change is made.</p>}
        <Warnings warnings={warnings} />
        <div class="columns">
          {bot.status !== "retired" && (
            <div class="stack">
              <Card title="Settings">
                <form class="form" method="post" action={managePath(bot.name)}>
                  {!bot.house && <UrlField form={form} />}
                  <BotFields form={form} known={results.leaderboards.rules} />
                  <Submit label="Save" busy={PRACTISING} />
                </form>
              </Card>
              <Card title="New version" aside="It is rated afresh">
                <NewVersion bot={bot} />
              </Card>
              <Card title="Actions">
                <Actions bot={bot} isAdmin={caller.role === "admin"} />
              </Card>
            </div>
          )}
          <div class="stack">
            {caller.role === "admin" && (
              <Card title="Disqualification">
                <Disqualification bot={bot} />
              </Card>
            )}
            {bot.outage && (
              <Card title="Why it is offline" aside="It is tried again from time to time">
                <EvidenceView {...bot.outage} />
              </Card>
            )}
            <Card title="Forfeits">
              <Forfeits {...forfeits} />
              <Older linkTo={withQuery} path={managePath(bot.name)} query={{ cursor }} next={forfeits.next} />
            </Card>
          </div>
        </div>
      </>,
    );
  }

  const change = (context: PageContext, name: string, act: () => Promise<Bot>, form?: Form): Promise<Response> =>
    attempt(
      arena,
      async () => {
        const { warnings } = await act();
        return warnings?.length
          ? managePage(context, name, { warnings })
          : context.redirect(`${managePath(name)}?saved=1`, 303);
      },
      (problem) => managePage(context, name, { sent: form, problem }),
    );

  return newPages()
    .get("/bots/:name/manage", (context) => managePage(context, context.req.param("name")))
    .post("/bots/:name/manage", all(limits.change), async (context) => {
      const [name, form] = [context.req.param("name"), await Form.of(context)];
      const save = async () => bots.change(context.var.caller, name, checked(botChangeSchema, botFieldsIn(form)));
      return change(context, name, save, form);
    })
    .post("/bots/:name/manage/version", all(limits.change), async (context) => {
      const name = context.req.param("name");
      const url = (await Form.of(context)).text("newUrl");
      return change(context, name, async () =>
        bots.change(context.var.caller, name, checked(botChangeSchema, { url, newVersion: true })),
      );
    })
    .post("/bots/:name/manage/:action{(?:pause|resume|disqualify|requalify|retire)}", all(limits.change), (context) => {
      const { name, action } = context.req.param();
      const { caller } = context.var;
      return change(context, name, () =>
        action === "retire" ? bots.retire(caller, name) : bots.change(caller, name, CHANGES[action]),
      );
    })
    .post("/bots/:name/manage/token", all(limits.change), async (context) => {
      const { name } = roster.named(context.req.param("name"));
      const { token } = await bots.rotateToken(context.var.caller, name);
      if (context.var.caller.role === "owner") await sessions.open(context, token);
      return show(
        context,
        { title: "A new token" },
        <div class="narrow">
          <Heading title={`A new token for ${name}`} about="The old one no longer works.">
            <a class="button" href={managePath(name)}>
              Back
            </a>
          </Heading>
          <Token token={token} />
        </div>,
      );
    });
}
