import { arenaChangeSchema, type Problem } from "../../../protocol/api.js";
import { demand } from "../../arena/access.js";
import { Refusal } from "../../arena/refusal.js";
import { botPath } from "../views/paths.js";
import { Action, Input, Refused, Submit } from "./fields.js";
import { attempt, checked, Form } from "./forms.js";
import { Card, Heading } from "./parts.js";
import { localPath } from "./session.js";
import { all, newPages, ownBot, type PageContext, type Site } from "./site.js";

const SignIn = ({ next, problem }: { next: string | undefined; problem: Problem | undefined }) => (
  <div class="narrow">
    <Heading title="Sign in" about="To manage a bot, read its forfeits or start a tournament." />
    <Refused problem={problem} />
    <form class="card form" method="post" action="/sign-in">
      <input type="hidden" name="next" value={next} />
      <Input
        name="token"
        label="Token"
        type="password"
        autocomplete="current-password"
        required
        hint={
          <>
            The one that was shown when you submitted your bot. The host gets one from <code>c4arena admin-token</code>.
          </>
        }
      />
      <Submit label="Sign in" />
    </form>
  </div>
);

const Admin = ({ closed, saved, problem }: { closed: boolean; saved: boolean; problem: Problem | undefined }) => (
  <div class="narrow stack">
    <Heading title="Admin" about="You can manage every bot from its page, and your tournaments are rated.">
      <a class="button" href="/tournaments/new">
        New tournament
      </a>
    </Heading>
    <Refused problem={problem} />
    {saved && (
      <p class="notice done">{closed ? "The code is saved. New bots must give it." : "Anyone can submit a bot now."}</p>
    )}
    <Card title="Submissions" aside={closed ? "By invitation only" : "Open to all"}>
      <div class="stack">
        <form class="form" method="post" action="/admin">
          <Input
            name="invitation"
            label={closed ? "New invitation code" : "Invitation code"}
            required
            maxlength={200}
            hint={
              closed
                ? "It replaces the present code, which cannot be shown: the arena keeps only its hash."
                : "Once it is saved, new bots must give this code."
            }
          />
          <Submit label="Save" />
        </form>
        {closed && (
          <div class="action-list">
            <p>Or let anyone submit a bot, without a code.</p>
            <Action path="/admin/open" label="Open to all" question="Let anyone submit a bot, without a code?" />
          </div>
        )}
      </div>
    </Card>
  </div>
);

export function accountPages({ arena, limits, sessions, show }: Site) {
  const { access } = arena;
  const signInPage = (context: PageContext, form: Form, problem?: Problem) =>
    show(
      context,
      { title: "Sign in", status: problem?.status },
      <SignIn next={localPath(form.text("next"))} problem={problem} />,
    );

  const signIn = (context: PageContext, form: Form, token: () => string) =>
    attempt(
      arena,
      async () => {
        await sessions.open(context, token());
        const bot = ownBot(arena, context);
        context.header("Cache-Control", "no-store");
        return context.redirect(localPath(form.text("next")) ?? (bot ? botPath(bot.name) : "/"), 303);
      },
      (problem) => signInPage(context, form, problem),
    );

  async function adminPage(context: PageContext, problem?: Problem): Promise<Response> {
    const [closed, saved] = [await access.needsInvitation(), Boolean(context.req.query("saved"))];
    return show(
      context,
      { title: "Admin", status: problem?.status },
      <Admin closed={closed} saved={saved} problem={problem} />,
    );
  }

  const setInvitation = (context: PageContext, code: () => string | null) =>
    attempt(
      arena,
      async () => {
        await arena.change(context.var.caller, checked(arenaChangeSchema, { invitation: code() }));
        return context.redirect("/admin?saved=1", 303);
      },
      (problem) => adminPage(context, problem),
    );

  return newPages()
    .get("/sign-in", async (context) => {
      const form = await Form.of(context);
      const code = form.text("code");
      // Link checkers send HEAD requests, which must not use up the one-time code.
      if (!code || context.req.method === "HEAD") return signInPage(context, form);
      return context.var.caller.role === "admin"
        ? context.redirect("/", 303)
        : signIn(context, form, () => access.redeem(code));
    })
    .post("/sign-in", all(limits.signIn), async (context) => {
      const form = await Form.of(context);
      return signIn(context, form, () => form.text("token") ?? "");
    })
    .post("/sign-out", (context) => {
      sessions.close(context);
      return context.redirect("/", 303);
    })
    .use("/admin/*", (context, next) => {
      demand(context.var.caller, context.var.caller.role === "admin", "the admin");
      return next();
    })
    .get("/admin", (context) => adminPage(context))
    .post("/admin", async (context) => {
      const code = (await Form.of(context)).text("invitation");
      return setInvitation(context, () => {
        if (!code) throw new Refusal(400, "Enter an invitation code. Nothing has changed.");
        return code;
      });
    })
    .post("/admin/open", (context) => setInvitation(context, () => null));
}
