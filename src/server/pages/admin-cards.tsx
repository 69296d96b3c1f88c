import { arenaChangeSchema } from "../../../protocol/api.js";
import { type Invitation, invitationRequestSchema } from "../../../protocol/invitations.js";
import type { Arena } from "../../arena/arena.js";
import { windowOf } from "../../results/page-data.js";
import { count, counted } from "../../support/numbers.js";
import { invitationsText } from "../../tournament/class-list/codes.js";
import { readPeople } from "../../tournament/class-list/people.js";
import { sendTable } from "../send-table.js";
import { withQuery } from "../views/paths.js";
import { Action, Input, PostForm, Submit, TextArea } from "./fields.js";
import { checked, Form } from "./forms.js";
import { BotLink, Card, Pager, Table } from "./parts.js";
import { done, keptForm } from "./posts.js";
import { newPages, type PageContext, type Site } from "./site.js";

const LISTED = 100;

const wordsOf = ({ profile: { title, welcome } }: Arena): URLSearchParams =>
  new URLSearchParams({ title: title ?? "", welcome: (welcome ?? "").replaceAll("\n", "\r\n") });

const Words = ({ form, seen }: { form: Form; seen: URLSearchParams }) => (
  <Card title="Title and welcome" aside="Everyone sees them">
    <PostForm class="form" action="/admin/words" seen={seen}>
      <Input name="title" label="Title" form={form} placeholder="c4arena" />
      <TextArea name="welcome" label="Welcome" class="prose" value={form.text("welcome")} hint="For the home page." />
      <Submit label="Save the words" />
    </PostForm>
  </Card>
);

function Codes({ invitations, page }: { invitations: Invitation[]; page: string | undefined }) {
  const shown = windowOf(invitations.length, LISTED, page);
  return (
    <div class="stack">
      <Table label="Codes">
        <tr>
          <th>Label</th>
          <th>Code</th>
          <th>Bot</th>
          <th>Action</th>
        </tr>
        {invitations.slice(shown.from, shown.to).map(({ label, code, bot }) => (
          <tr>
            <th scope="row" dir="auto">
              {label}
            </th>
            <td>
              <code>{code}</code>
            </td>
            <td>{bot === null ? <span class="muted">Not used</span> : <BotLink linkTo={withQuery} name={bot} />}</td>
            <td>
              <Action
                path={`/admin/invitations/${code}/revoke`}
                label="Revoke"
                question={`Revoke the code of ${label}?`}
              />
            </td>
          </tr>
        ))}
      </Table>
      <Pager noun="invitations" shown={shown} href={(to) => withQuery("/admin", { page: to })} />
      <p>
        <a class="button" href="/admin/codes.csv">
          Download the codes
        </a>
      </p>
    </div>
  );
}

/** The cards of the admin's page that are about the arena's words and the class. */
export async function adminCards(arena: Arena, context: PageContext) {
  const { invitations } = await arena.invitations.list(context.var.caller);
  const used = invitations.filter(({ bot }) => bot !== null).length;
  const words = wordsOf(arena);
  return [
    <Card
      title="Invite a class"
      aside={invitations.length > 0 && `${count(used)} of ${count(invitations.length)} used`}
    >
      <div class="stack">
        <PostForm class="form" action="/admin/invitations" repeatable>
          <TextArea
            name="labels"
            label="Class list"
            required
            value={keptForm(context, "/admin/invitations")?.all("labels")[0]}
            hint="One name a line, or a table. Each row gets a code for one bot, and from then on new bots need a code. Only you see who wrote which."
          />
          <input type="file" accept=".csv,.tsv,.txt" data-fills="labels" aria-label="Or choose a file" />
          <Submit label="Make the codes" />
        </PostForm>
        {invitations.length > 0 && <Codes invitations={invitations} page={context.req.query("page")} />}
      </div>
    </Card>,
    <Words form={keptForm(context, "/admin/words", words) ?? new Form(words)} seen={words} />,
  ];
}

export function adminCardPages({ arena }: Site) {
  const { invitations } = arena;
  return newPages()
    .post("/admin/words", async (context) => {
      const form = await Form.of(context);
      form.checkFresh(wordsOf(arena), "The title or the welcome");
      const words = { title: form.text("title") ?? null, welcome: form.text("welcome") ?? null };
      await arena.change(context.var.caller, checked(arenaChangeSchema, words));
      return done(context, "/admin", { notice: "The title and the welcome are saved." });
    })
    .post("/admin/invitations", async (context) => {
      const people = readPeople((await Form.of(context)).all("labels")[0] ?? "", "The class list");
      const made = await invitations.add(context.var.caller, checked(invitationRequestSchema, people));
      return done(context, "/admin", {
        notice: `The list has ${counted(made.invitations.length, "code")} to hand out.`,
      });
    })
    .post("/admin/invitations/:code/revoke", async (context) => {
      const { label } = await invitations.revoke(context.var.caller, context.req.param("code"));
      return done(context, "/admin", { notice: `The code of ${label} is revoked. Invite them again for a new one.` });
    })
    .get("/admin/codes.csv", async (context) => {
      const text = invitationsText((await invitations.list(context.var.caller)).invitations);
      return sendTable(context, { name: "codes", text });
    });
}
