import { readFileSync } from "node:fs";
import { raw } from "hono/html";
import { STARTERS } from "../../../bots/starter-list.js";
import { packagePath } from "../../support/package-path.js";
import { duration } from "../views/words.js";
import { builtText } from "./assets.js";
import { Card, Code, Heading, Tabs } from "./parts.js";
import { type Schema, SchemaView } from "./schema-view.js";
import { newPages, type Site } from "./site.js";

const CHOICES = Object.entries(STARTERS).map(([folder, starter]) => ({ folder, ...starter }));

const packaged = (path: string): string => readFileSync(packagePath(path), "utf8");

function Steps({ files: [file], serve, change, server }: (typeof CHOICES)[number] & { server: string }) {
  return (
    <ol class="steps">
      <li>
        Save the starter as <code>{file}</code>. It already plays every variant, at random. Make <code>{change}</code>{" "}
        cleverer, and with c4arena installed, try it at home:
        <Code id="try" text={`c4arena tournament ./${file} greedy`} />
      </li>
      <li>
        To enter it from your own machine, run this. It needs no URL and no open port, and plays for as long as it runs:
        <Code id="connect" text={`c4arena connect my-bot ./${file} --server ${server}`} />
      </li>
      <li>
        Or run it on a server (<code>HOST=0.0.0.0</code> lets other machines in), and{" "}
        <a href="/submit">submit its URL</a>. The address must be public, unless the arena's host has allowed yours with{" "}
        <code>--allow-bots</code>.
        <Code id="run" text={serve} />
      </li>
    </ol>
  );
}

export const guidePages = ({ arena, show }: Site) =>
  newPages().get("/write-a-bot", (context) => {
    const starter = CHOICES.find(({ language }) => language === context.req.query("language")) ?? CHOICES[0];
    const { language } = starter;
    const [file] = starter.files;
    const { moveMs, bankMs } = arena.settings.clock;
    return show(
      context,
      { title: "Write a bot" },
      <>
        <Heading title="Write a bot" about="A bot gets a game as JSON, and answers with a move.">
          <Tabs
            label="Language"
            current={language}
            tabs={CHOICES.map(({ language: name }) => [name, `/write-a-bot?language=${encodeURIComponent(name)}`])}
          />
        </Heading>
        <div class="columns with-code">
          <div class="stack">
            <Card title="Three steps">
              <Steps {...starter} server={context.var.origin()} />
            </Card>
            <Card title="The reply">
              <p>
                Answer with <code>{'{"column":3}'}</code>, or with any element of <code>legalMoves</code>. A move may
                carry a <code>comment</code> and <code>{'"offerDraw":true'}</code>. In place of one, send{" "}
                <code>{'{"resign":true}'}</code> or, while a draw is offered, <code>{'{"acceptDraw":true}'}</code>.
              </p>
              <p>
                Each reply has {duration(moveMs)}, and more comes out of a bank of {duration(bankMs)} for the game. A
                late, illegal or unreadable reply forfeits that game, and you get the evidence.
              </p>
            </Card>
            <Card title="The request" aside={<a href="/reference">The arena's own API</a>}>
              <p>The referee posts one for each stone. It holds the whole game, so a bot needs no memory.</p>
              <SchemaView schema={JSON.parse(packaged("protocol/schemas/move-request.json")) as Schema} />
            </Card>
          </div>
          <Card title={file}>
            <Code id="starter" text={packaged(`bots/starters/${starter.folder}/${file}`)} />
          </Card>
        </div>
      </>,
    );
  });

/** In the reference, which the build has drawn, this stands for the arena's address. */
export const SERVER = "{server}";

export const referencePages = ({ show }: Site) =>
  newPages().get("/reference", (context) =>
    show(
      context,
      { title: "API reference" },
      raw(builtText("reference.html").replaceAll(SERVER, context.var.origin())),
    ),
  );
