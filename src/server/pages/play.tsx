import { z } from "zod";
import { HOUSE_BOTS, type HouseBotName } from "../../../bots/house/names.js";
import type { Problem } from "../../../protocol/api.js";
import { startingPosition } from "../../referee/game.js";
import { type PlayState, PlayView } from "../views/play-view.js";
import { stonesSchema } from "./analysis.js";
import { RulesFields, rulesIn, Select } from "./fields.js";
import { attempt, Form, jsonOf } from "./forms.js";
import { Refused } from "./notices.js";
import { Card } from "./parts.js";
import { all, newPages, type Site } from "./site.js";

const BOTS = Object.keys(HOUSE_BOTS) as HouseBotName[];
const moveSchema = stonesSchema.extend({ bot: z.enum(BOTS) });

export const playPages = ({ arena, limits, visitors, show }: Site) =>
  newPages()
    .get("/play", async (context) => {
      const form = await Form.of(context);
      const bot = BOTS.find((name) => name === form.text("bot")) ?? "minimax";
      const you = form.text("you") === "2" ? 2 : 1;
      const playPage = (text = arena.settings.defaultRules, problem?: Problem) => {
        const { rules, moves } = startingPosition(text);
        const state: PlayState = { bot, rules: rules.name, you, cells: moves };
        return show(
          context,
          { title: `Play against ${bot}`, script: "play.tsx", status: problem?.status },
          <>
            <h1 class="unseen">Play against {bot}</h1>
            <Refused problem={problem} />
            <div class="play">
              <div id="play" data-state={JSON.stringify(state)}>
                <PlayView {...state} />
              </div>
              <Card title="Play a house bot">
                <form class="form" action="/play">
                  <Select
                    name="bot"
                    label="Opponent"
                    value={bot}
                    options={BOTS.map((name) => [name, name])}
                    hint={`${bot}: ${HOUSE_BOTS[bot].description}.`}
                  />
                  <RulesFields
                    form={problem ? form : new Form(new URLSearchParams({ rules: rules.name }))}
                    known={arena.results.leaderboards.rules}
                  />
                  <Select
                    name="you"
                    label="You play"
                    value={`${you}`}
                    options={[
                      ["1", "Red, who begins"],
                      ["2", "Yellow"],
                    ]}
                  />
                  <button type="submit" class="primary">
                    New game
                  </button>
                  <small>
                    Click or tap the board, or use the arrow keys and Enter. These games are not rated or stored.
                  </small>
                </form>
              </Card>
            </div>
          </>,
        );
      };
      return attempt(
        arena,
        async () => playPage(rulesIn(form)),
        (problem) => playPage(undefined, problem),
      );
    })
    .post("/play/move", all(limits.job), async (context) => {
      const { bot, ...stones } = await jsonOf(context, moveSchema);
      return context.json(await visitors.houseMove(context.var.client, bot, stones));
    });
