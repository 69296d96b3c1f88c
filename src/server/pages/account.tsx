import type { Child } from "hono/jsx";
import { arenaChangeSchema, type Problem } from "../../../protocol/api.js";
import { demand, hashOf } from "../../arena/access.js";
import { Refusal } from "../../arena/refusal.js";
import { botPath } from "../views/paths.js";
import { adminCards } from "./admin-cards.js";
import { Action, Input, PostForm, Submit } from "./fields.js";
import { attempt, checked, Form } from "./forms.js";
import { Refused } from "./notices.js";
import { Card, Heading } from "./parts.js";
import { done, keptForm } from "./posts.js";
import { localPath } from "./session.js";
import { all, newPages, type PageContext, type Site } from "./site.js";

/** Why a visitor who was on the way to `next` is asked to sign in. */
function reasonFor({ var: { hasOldToken, caller } }: PageContext, next: string): string {
  const cause = hasOldToken
    ? "The token that this browser signed in with has been replaced, or has expired."
    : caller.role === "anyone"
      ? "This browser is not signed in."
      : "That page needs another token than this browser holds.";
  const isForm = /[?&]refused=/.test(next);
  return `${cause} ${isForm ? "Nothing was done, and your form is kept: sign in to go back to it." : "Sign in to go on."}`;
}

const SignIn = ({ next, children }: { next: string | undefined; children: Child }) => (
  <div class="narrow">
    <Heading title="Sign in" about="To manage a bot, read its forfeits or start a tournament." />
    {children}
    <PostForm class="card form" action="/sign-in" repeatable>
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
    </PostForm>
  </div>
);

const Admin = ({ closed, seen, children }: { closed: boolean; seen: string; children: Child }) => (
  <div class="narrow stack">
    <Heading title="Admin" about="You can manage every bot from its page, and your tournaments are rated.">
      <a class="button" href="/tournaments/new">
        New tournament
      </a>
    </Heading>
    <Card title="Submissions" aside={closed ? "By invitation only" : "Open to all"}>
      <div class="stack">
        <PostForm class="form" action="/admin" seen={seen}>
          <Input
            name="invitation"
            label={closed ? "New invitation code" : "Invitation code"}
            required
            maxlength={200}
            hint={
              closed
                ? "One code for everybody. It replaces any earlier one, which cannot be shown: the arena keeps only its hash."
                : "Once it is saved, new bots must give this code."
            }
          />
          <Submit label="Save" />
        </PostForm>
        {closed && (
          <div class="action-list">
            <p>Or let anyone submit a bot, without a code.</p>
            <Action
              path="/admin/open"
              label="Open to all"
              seen={seen}
              question="Let anyone submit a bot, without a code?"
            />
          </div>
        )}
      </div>
    </Card>
    {children}
  </div>
);

export function accountPages({ arena, limits, sessions, show }: Site) {
  const { access } = arena;

  function signInPage(context: PageContext, form: Form, problem?: Problem) {
    const next = localPath(form.text("next"));
    return show(
      context,
      { title: "Sign in", status: problem?.status },
      <SignIn next={next}>
        <Refused problem={problem} />
        {next && !context.var.receipt && <p class="notice warning">{reasonFor(context, next)}</p>}
      </SignIn>,
    );
  }

  async function signIn(context: PageContext, form: Form, token: string): Promise<Response> {
    const caller = await sessions.open(context, token);
    const bot = caller.role === "owner" ? arena.roster.withId(caller.botId) : undefined;
    context.header("Cache-Control", "no-store");
    return done(context, localPath(form.text("next")) ?? (bot ? botPath(bot.name) : "/"));
  }

  /** Changes whenever the invitation code does. */
  const invitationStamp = async (): Promise<string> =>
    hashOf((await arena.store.read.getSetting("invitationHash")) ?? "");

  async function setInvitation(context: PageContext, form: Form, code: string | null): Promise<Response> {
    form.checkFresh(await invitationStamp(), "The invitation code");
    await arena.change(context.var.caller, checked(arenaChangeSchema, { invitation: code }));
    const notice = code ? "The code is saved. New bots must give it." : "Anyone can submit a bot now.";
    return done(context, "/admin", { notice });
  }

  return newPages()
    .get("/sign-in", async (context) => {
      const form = await Form.of(context);
      const code = form.text("code");
      // Link checkers send HEAD requests, which must not use up the one-time code.
      if (!code || context.req.method === "HEAD") return signInPage(context, keptForm(context, "/sign-in") ?? form);
      return context.var.caller.role === "admin"
        ? context.redirect("/", 303)
        : attempt(
            arena,
            async () => signIn(context, form, access.redeem(code)),
            (problem) => signInPage(context, form, problem),
          );
    })
    .post("/sign-in", all(limits.signIn), async (context) => {
      const form = await Form.of(context);
      return signIn(context, form, form.text("token") ?? "");
    })
    .post("/sign-out", (context) => {
      sessions.close(context);
      return context.redirect("/", 303);
    })
    .use("/admin/*", (context, next) => {
      demand(context.var.caller, context.var.caller.role === "admin", "the admin");
      return next();
    })
    .get("/admin", async (context) =>
      show(
        context,
        { title: "Admin" },
        <Admin closed={await access.needsInvitation()} seen={await invitationStamp()}>
          {await adminCards(arena, context)}
        </Admin>,
      ),
    )
    .post("/admin", async (context) => {
      const form = await Form.of(context);
      const code = form.text("invitation");
      if (!code) throw new Refusal(400, "Enter an invitation code. Nothing has changed.");
      return setInvitation(context, form, code);
    })
    .post("/admin/open", async (context) => setInvitation(context, await Form.of(context), null));
}
