import { type Bot, submissionSchema } from "../../../protocol/api.js";
import { BOT_NAME_RULE } from "../../../protocol/names.js";
import { demand, mayManage } from "../../arena/access.js";
import { botPath, withQuery } from "../views/paths.js";
import { BotFields, botFieldsIn, fieldsOf, UrlField } from "./bot-fields.js";
import { Input, PostForm, Submit } from "./fields.js";
import { checked, Form } from "./forms.js";
import { Card, Code, Heading } from "./parts.js";
import { done, keptForm } from "./posts.js";
import { all, newPages, type PageContext, type Site } from "./site.js";
import { rowLink } from "./standings.js";
import { issuedToken, Token } from "./token.js";

export const PRACTISING = "Sending it a practice request. A bot that is asleep gets time to wake.";

interface WelcomeProps {
  bot: Bot;
  token: string | undefined;
  ladder: boolean;
  server: string;
}

const Welcome = ({ bot, token, ladder, server }: WelcomeProps) => (
  <div class="narrow stack">
    <Heading title={`${bot.name} is in`} />
    {bot.url ? (
      <p class="notice done">It answered its practice request with a legal move.</p>
    ) : (
      <Card title="Connect it within an hour" aside="Or its name is free again">
        <p>
          Run this with your bot's file in place of <code>./bot.py</code>. Later runs need no token.
        </p>
        <Code
          id="connect"
          text={`c4arena connect "${bot.name}" ./bot.py --server ${server} --token ${token ?? "TOKEN"}`}
        />
      </Card>
    )}
    <Token name={bot.name} token={token} />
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
        <a class="button primary" href={rowLink(withQuery, bot.name, bot.rules[0])}>
          Watch the leaderboard
        </a>
        <a class="button" href={botPath(bot.name)}>
          Go to its page
        </a>
      </p>
    </Card>
  </div>
);

export function submitPages({ arena, limits, show }: Site) {
  async function formPage(context: PageContext): Promise<Response> {
    const form = keptForm(context, "/submit") ?? new Form(fieldsOf({ rules: [arena.settings.defaultRules] }));
    const { rules, invitationRequired } = await arena.info();
    const about = (
      <>
        A bot is a URL that answers with a move, or a program that connects from your machine. No bot yet?{" "}
        <a href="/write-a-bot">Copy a starter</a>.
      </>
    );
    return show(
      context,
      { title: "Submit a bot" },
      <div class="narrow">
        <Heading title="Submit a bot" about={about} />
        <PostForm class="card form" action="/submit">
          <Input name="name" label="Name" form={form} required maxlength={80} hint={`${BOT_NAME_RULE}.`} />
          <UrlField form={form} />
          {invitationRequired && context.var.caller.role !== "admin" && (
            <Input name="invitation" label="Invitation code" form={form} required hint="The arena's host has it." />
          )}
          <BotFields form={form} known={rules} />
          <Submit label="Test and submit" busy={PRACTISING} />
        </PostForm>
      </div>,
    );
  }

  return newPages()
    .get("/submit", formPage)
    .post("/submit", all(limits.submit), async (context) => {
      const form = await Form.of(context);
      const fields = { ...botFieldsIn(form), name: form.text("name"), invitation: form.text("invitation") };
      const { caller, client } = context.var;
      const submission = checked(submissionSchema, fields);
      const { bot, token } = await arena.bots.submit(caller, submission, context.req.raw.signal, client);
      return done(context, `${botPath(bot.name)}/welcome`, { token, warnings: bot.warnings });
    })
    .get("/bots/:name/welcome", (context) => {
      const listed = arena.roster.named(context.req.param("name"));
      const token = issuedToken(context, listed);
      demand(context.var.caller, token !== undefined || mayManage(context.var.caller, listed), "the bot's owner");
      const bot = arena.views.of({ role: "owner", botId: listed.id }, listed);
      const ladder = arena.settings.ladder && bot.rules.length > 0 && bot.gamesPerDay !== 0;
      return show(
        context,
        { title: "Your bot is in" },
        <Welcome bot={bot} token={token} ladder={ladder} server={context.var.origin()} />,
      );
    });
}
