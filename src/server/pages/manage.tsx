import { z } from "zod";
import { type Bot, type BotChange, botChangeSchema, type ForfeitPage, pageQuerySchema } from "../../../protocol/api.js";
import { hashOf } from "../../arena/access.js";
import type { RosterBot } from "../../arena/roster.js";
import { botPath, gamePath, managePath, withQuery } from "../views/paths.js";
import { capitalised } from "../views/words.js";
import { BotFields, botFieldsIn, fieldsOf, UrlField } from "./bot-fields.js";
import { Action, Input, PostForm, Submit } from "./fields.js";
import { checked, Form } from "./forms.js";
import { EvidenceView } from "./notices.js";
import { Card, Empty, Heading, Older, Status, When } from "./parts.js";
import { checkWaiting, done, keptForm } from "./posts.js";
import { all, newPages, type PageContext, type Site } from "./site.js";
import { PRACTISING } from "./submit.js";
import { issuedToken, Token } from "./token.js";

const FORFEITS = 10;

/** Changes whenever the token does. */
const tokenStamp = ({ tokenHash }: RosterBot): string => hashOf(tokenHash ?? "");

const newUrlSchema = z.object({ newUrl: botChangeSchema.shape.url });

const CHANGES: Record<string, BotChange> = {
  pause: { paused: true },
  resume: { paused: false },
  disqualify: { disqualified: true },
  requalify: { disqualified: false },
};

const NewVersion = ({ bot: { name, version, house } }: { bot: Bot }) => (
  <PostForm
    class="form"
    seen={version}
    action={`${managePath(name)}/version`}
    question={`Rate ${name} afresh, as version ${version + 1}?`}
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
  </PostForm>
);

function Disqualification({ bot: { name, disqualified } }: { bot: Bot }) {
  const path = managePath(name);
  return (
    <div class="action-list">
      <p>A disqualified bot is paused, and its games count in no rating. They stay stored.</p>
      {disqualified ? (
        <Action path={`${path}/requalify`} label="Count its games again" repeatable />
      ) : (
        <Action
          path={`${path}/disqualify`}
          label="Disqualify"
          repeatable
          question={`Take the games of ${name} out of all ratings?`}
        />
      )}
    </div>
  );
}

function Actions({ bot, isAdmin, stamp }: { bot: Bot; isAdmin: boolean; stamp: string }) {
  const { name, status, house, pausedByAdmin } = bot;
  const path = managePath(name);
  return (
    <div class="action-list">
      <p>A paused bot keeps its rating, holds no rank, and gets no games.</p>
      {pausedByAdmin && !isAdmin ? (
        <strong>Paused by the admin</strong>
      ) : status === "paused" ? (
        <Action path={`${path}/resume`} label="Resume" repeatable />
      ) : (
        <Action path={`${path}/pause`} label="Pause" repeatable />
      )}
      {!house && [
        <p>A new token ends the old one.</p>,
        <Action
          path={`${path}/token`}
          label="Replace the token"
          seen={stamp}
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
      {forfeits.map(({ game, date, opponent, evidence }, at) => (
        <details class="forfeit" open={at === 0}>
          <summary>
            {capitalised(evidence.termination.replace("-", " "))} against <bdi>{opponent}</bdi> <When date={date} />
          </summary>
          <EvidenceView {...evidence} />
          <a href={gamePath(game)}>Replay this game</a>
        </details>
      ))}
    </div>
  );

export function managePages({ arena, limits, show }: Site) {
  const { bots, views, roster, results } = arena;

  async function managePage(context: PageContext, name: string): Promise<Response> {
    const { caller } = context.var;
    const cursor = context.req.query("cursor");
    const forfeits = await views.forfeits(caller, name, checked(pageQuerySchema, { cursor, limit: FORFEITS }));
    const bot = views.of(caller, roster.named(name));
    const settings = fieldsOf(bot);
    const form = keptForm(context, managePath(bot.name), settings) ?? new Form(settings);
    return show(
      context,
      { title: `Manage ${bot.name}` },
      <>
        <Heading title={`Manage ${bot.name}`} about={[<Status status={bot.status} />, ` · version ${bot.version}`]}>
          <a class="button" href={botPath(bot.name)}>
            Back to its page
          </a>
        </Heading>
        <div class="columns">
          {bot.status !== "retired" && (
            <div class="stack">
              <Card title="Settings">
                <PostForm class="form" action={managePath(bot.name)} seen={settings}>
                  {!bot.house && <UrlField form={form} />}
                  <BotFields form={form} known={results.leaderboards.rules} />
                  <Submit label="Save" busy={PRACTISING} />
                </PostForm>
              </Card>
              <Card title="New version" aside="It is rated afresh">
                <NewVersion bot={bot} />
              </Card>
              <Card title="Actions">
                <Actions bot={bot} isAdmin={caller.role === "admin"} stamp={tokenStamp(roster.named(name))} />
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

  const changed = (context: PageContext, { name, warnings }: Bot): Response =>
    done(context, managePath(name), { notice: "The change is made.", warnings });

  /** A change may wait for a practice request. It is dropped if by then the visitor has left, or the form is stale. */
  async function change(context: PageContext, name: string, fields: object, checkFresh: () => void): Promise<Response> {
    const bot = await bots.change(context.var.caller, name, checked(botChangeSchema, fields), () => {
      checkWaiting(context);
      checkFresh();
    });
    return changed(context, bot);
  }

  return newPages()
    .get("/bots/:name/manage", (context) => managePage(context, context.req.param("name")))
    .post("/bots/:name/manage", all(limits.change), async (context) => {
      const [name, form] = [context.req.param("name"), await Form.of(context)];
      const settings = () => fieldsOf(views.of(context.var.caller, roster.named(name)));
      const fields = botFieldsIn(form);
      // A URL from the admin also repoints the bot's frozen entries, so only a changed one is passed on.
      if (fields.url === (settings().get("url") || null)) fields.url = undefined;
      return change(context, name, fields, () => form.checkFresh(settings(), "The settings"));
    })
    .post("/bots/:name/manage/version", all(limits.change), async (context) => {
      const [name, form] = [context.req.param("name"), await Form.of(context)];
      const url = checked(newUrlSchema, { newUrl: form.text("newUrl") }).newUrl;
      return change(context, name, { url, newVersion: true }, () =>
        form.checkFresh(roster.named(name).version, "The version"),
      );
    })
    .post(
      "/bots/:name/manage/:action{(?:pause|resume|disqualify|requalify|retire)}",
      all(limits.change),
      async (context) => {
        const { name, action } = context.req.param();
        const { caller } = context.var;
        return changed(
          context,
          await (action === "retire" ? bots.retire(caller, name) : bots.change(caller, name, CHANGES[action])),
        );
      },
    )
    .post("/bots/:name/manage/token", all(limits.change), async (context) => {
      const [{ name }, form] = [roster.named(context.req.param("name")), await Form.of(context)];
      const checkFresh = () => form.checkFresh(tokenStamp(roster.named(name)), "The token");
      const { token } = await bots.rotateToken(context.var.caller, name, checkFresh);
      return done(context, `${botPath(name)}/token`, { token });
    })
    .get("/bots/:name/token", (context) => {
      const bot = roster.named(context.req.param("name"));
      return show(
        context,
        { title: "A new token" },
        <div class="narrow">
          <Heading title={`A new token for ${bot.name}`} about="The old one no longer works.">
            <a class="button" href={managePath(bot.name)}>
              Back
            </a>
          </Heading>
          <Token name={bot.name} token={issuedToken(context, bot)} />
        </div>,
      );
    });
}
