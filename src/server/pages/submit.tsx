import { type Problem, type Submitted, submissionSchema } from "../../../protocol/api.js";
import { BOT_NAME_RULE } from "../../../protocol/names.js";
import { botPath, withQuery } from "../views/paths.js";
import { BotFields, botFieldsIn, fieldsOf, UrlField } from "./bot-fields.js";
import { Input, Refused, Submit } from "./fields.js";
import { attempt, checked, Form } from "./forms.js";
import { Card, Code, Heading, Warnings } from "./parts.js";
import { all, newPages, type PageContext, type Site } from "./site.js";

export const PRACTISING = "Sending it a practice request. A bot that is asleep gets time to wake.";

export const Token = ({ token }: { token: string }) => (
  <Card title="Your token" aside="Shown only this once">
    <Code id="token" text={token} />
    <p>Keep it like a password: it signs you in here, and it is your key to the API. The arena keeps only its hash.</p>
  </Card>
);

const Welcome = ({ bot, token, ladder, server }: Submitted & { ladder: boolean; server: string }) => (
  <div class="narrow stack">
    <Heading title={`${bot.name} is in`} />
    {bot.url ? (
      <p class="notice done">It answered its practice request with a legal move.</p>
    ) : (
      <Card title="Connect it within an hour" aside="Or its name is free again">
        <p>
          Run this with your bot's file in place of <code>./bot.py</code>. Later runs need no token.
        </p>
        <Code id="connect" text={`c4arena connect "${bot.name}" ./bot.py --server ${server} --token ${token}`} />
      </Card>
    )}
    <Warnings warnings={bot.warnings} />
    <Token token={token} />
    <Card title="What happens next">
      <ol class="steps">
        <li>
          {!bot.url
            ? "It is offline until it connects and answers a practice request. While it is away between games, it loses nothing."
            : ladder
              ? "The ladder is pairing it already, and its first rating comes within moments. Leave it running: while it cannot be reached it is marked offline."
              : "It is on no running ladder, so it plays when a tournament names it. Leave it running."}
        </li>
        <li>Its page shows its rating, its worst blunders and, to you, the evidence of any forfeit.</li>
        <li>After you improve it, start a new version there, which is rated afresh.</li>
      </ol>
      <p class="actions">
        <a class="button primary" href={withQuery("/", { rules: bot.rules[0] })}>
          Watch the leaderboard
        </a>
        <a class="button" href={botPath(bot.name)}>
          Go to its page
        </a>
      </p>
    </Card>
  </div>
);

export function submitPages({ arena, limits, sessions, show }: Site) {
  async function formPage(context: PageContext, form: Form, problem?: Problem): Promise<Response> {
    const { rules, invitationRequired } = await arena.info();
    const about = (
      <>
        A bot is a URL that answers with a move, or a program that connects from your machine. No bot yet?{" "}
        <a href="/write-a-bot">Copy a starter</a>.
      </>
    );
    return show(
      context,
      { title: "Submit a bot", status: problem?.status },
      <div class="narrow">
        <Heading title="Submit a bot" about={about} />
        <Refused problem={problem} />
        <form class="card form" method="post" action="/submit">
          <Input name="name" label="Name" form={form} required maxlength={80} hint={`${BOT_NAME_RULE}.`} />
          <UrlField form={form} />
          {invitationRequired && context.var.caller.role !== "admin" && (
            <Input name="invitation" label="Invitation code" form={form} required hint="The arena's host has it." />
          )}
          <BotFields form={form} known={rules} />
          <Submit label="Test and submit" busy={PRACTISING} />
        </form>
      </div>,
    );
  }

  return newPages()
    .get("/submit", (context) => formPage(context, new Form(fieldsOf({ rules: [arena.settings.defaultRules] }))))
    .post("/submit", all(limits.submit), async (context) => {
      const form = await Form.of(context);
      const submit = async (): Promise<Response> => {
        const fields = { ...botFieldsIn(form), name: form.text("name"), invitation: form.text("invitation") };
        const submitted = await arena.bots.submit(
          context.var.caller,
          checked(submissionSchema, fields),
          context.req.raw.signal,
          context.var.client,
        );
        if (context.var.caller.role !== "admin") await sessions.open(context, submitted.token);
        const ladder = arena.settings.ladder && submitted.bot.rules.length > 0 && submitted.bot.gamesPerDay !== 0;
        return show(
          context,
          { title: "Your bot is in", status: 201 },
          <Welcome {...submitted} ladder={ladder} server={context.var.origin()} />,
        );
      };
      return attempt(arena, submit, (problem) => formPage(context, form, problem));
    });
}
