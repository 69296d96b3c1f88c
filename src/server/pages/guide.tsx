import { readFileSync } from "node:fs";
import { DEFAULT_BOT_ADDRESS } from "../../../bots/listen.js";
import { STARTERS } from "../../../bots/starter-list.js";
import { packagePath } from "../../support/package-path.js";
import { duration } from "../views/words.js";
import { Card, Code, Heading, Tabs } from "./parts.js";
import { type Schema, SchemaView } from "./schema-view.js";
import { newPages, type Site } from "./site.js";

const CHOICES = Object.values(STARTERS);
const LOCAL_URL = `http://${DEFAULT_BOT_ADDRESS.host}:${DEFAULT_BOT_ADDRESS.port}`;

const packaged = (path: string): string => readFileSync(packagePath(path), "utf8");

function Steps({ files: [file], run, change }: (typeof CHOICES)[number]) {
  return (
    <ol class="steps">
      <li>
        Save the starter as <code>{file}</code>, and run it. It already plays every variant, at random.
        <Code id="run" text={`${run} ${file}`} />
      </li>
      <li>
        Make <code>{change}</code> cleverer. With c4arena installed, you can try it at home:
        <Code id="check" text={`c4arena check ${LOCAL_URL}`} />
      </li>
      <li>
        Put it where this arena can reach it (<code>HOST=0.0.0.0</code> lets other machines in), and{" "}
        <a href="/submit">submit its URL</a>.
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
        <Heading title="Write a bot" about="A bot is a web server that gets a game as JSON, and answers with a move.">
          <Tabs
            label="Language"
            current={language}
            tabs={CHOICES.map(({ language: name }) => [name, `/write-a-bot?language=${name}`])}
          />
        </Heading>
        <div class="columns with-code">
          <div class="stack">
            <Card title="Three steps">
              <Steps {...starter} />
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
            <Code id="starter" text={packaged(`bots/starters/${language.toLowerCase()}/${file}`)} />
          </Card>
        </div>
      </>,
    );
  });
