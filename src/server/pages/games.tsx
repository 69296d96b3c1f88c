import type { Problem } from "../../../protocol/api.js";
import { type GamePage, gameQuerySchema } from "../../../protocol/api.js";
import { Downloads } from "../views/game-facts.js";
import { type GameState, GameView } from "../views/game-view.js";
import { type Linked, type LinkTo, tournamentPath } from "../views/paths.js";
import { replayState, titleOf } from "../views/replay-state.js";
import { Input, Select, Suggestions } from "./fields.js";
import type { Form } from "./forms.js";
import { GameTable } from "./game-table.js";
import { Refused } from "./notices.js";
import { Empty, Heading, Older } from "./parts.js";
import type { Page } from "./site.js";

/** The browser draws a longer game, because drawing it here would delay the games being played. */
const MAX_DRAWN_STONES = 200;

const RESULTS: [value: string, text: string][] = [
  ["", "Any"],
  ["win", "Won"],
  ["draw", "Drawn"],
  ["loss", "Lost"],
  ["forfeit", "Forfeited"],
];

/** A game at the position that `move` asks for, or else at its end. The script `game.tsx` makes it move. */
export function Replay({
  record,
  stored,
  logs,
  address,
  form,
  linkTo,
}: Linked & Pick<GameState, "record" | "stored" | "logs" | "address"> & { form: Form }) {
  const state = { ...replayState(record, stored, form.number("move"), form.text("notation")), logs, address };
  return (
    <>
      <h1 class="unseen">{titleOf(record)}</h1>
      <div id="game" data-state={JSON.stringify(state)}>
        {record.moves.length <= MAX_DRAWN_STONES ? (
          <GameView linkTo={linkTo} {...state} />
        ) : (
          <Empty>A script draws this game.</Empty>
        )}
      </div>
    </>
  );
}

/** A game, at the position that `form` asks for. */
export const gamePage = (
  { record, logs, form }: Pick<GameState, "record" | "logs"> & { form: Form },
  linkTo: LinkTo,
): Page => ({
  title: titleOf(record),
  script: "game.tsx",
  body: <Replay record={record} logs={logs} stored form={form} linkTo={linkTo} />,
});

export const filterIn = (form: Form): Record<string, string | undefined> =>
  Object.fromEntries(Object.keys(gameQuerySchema.shape).map((name) => [name, form.text(name)]));

/** The games that match the filter in `form`, or the problem with that filter. `names` and `rulesSets` are suggested. */
export function gamesPage(
  {
    games,
    next,
    form,
    problem,
    names = [],
    rulesSets = [],
  }: GamePage & { form: Form; problem?: Problem; names?: string[]; rulesSets?: string[] },
  linkTo: LinkTo,
): Page {
  const filter = filterIn(form);
  const tournament = filter.tournament && linkTo(tournamentPath(encodeURIComponent(filter.tournament)));
  const about = tournament
    ? ["Of ", <a href={tournament}>one tournament</a>, ", the newest first."]
    : "The newest first.";
  const isFiltered = Object.values(filter).some(Boolean) || form.text("cursor");
  const noMatch = (
    <p>
      No game matches this filter. <a href={linkTo("/games")}>Show all games</a>
    </p>
  );
  const body = (
    <div class="stack">
      <Heading title="Games" about={about}>
        {games.length > 0 && <Downloads linkTo={linkTo} label="Download these games" query={filter} />}
      </Heading>
      <form class="card field-row" action={linkTo("/games")}>
        {filter.tournament && <input type="hidden" name="tournament" value={filter.tournament} />}
        <Input name="bot" label="Bot" form={form} list="bot-names" placeholder="Any" />
        <Input name="opponent" label="Opponent" form={form} list="bot-names" placeholder="Any" />
        <Select name="result" label="Its result" options={RESULTS} value={filter.result} />
        <Input name="rules" label="Rules" form={form} list="rules-sets" placeholder="Any" />
        {filter.rated && (
          <div class="choices">
            <label>
              <input type="checkbox" name="rated" value="true" checked={filter.rated === "true"} />
              Rated only
            </label>
          </div>
        )}
        <Suggestions id="bot-names" options={names} />
        <Suggestions id="rules-sets" options={rulesSets} />
        <button type="submit">Filter</button>
      </form>
      <Refused problem={problem} />
      <div class="card flush">
        <GameTable linkTo={linkTo} games={games} none={isFiltered ? noMatch : undefined} />
        <Older linkTo={linkTo} path="/games" query={{ ...filter, cursor: form.text("cursor") }} next={next} />
      </div>
    </div>
  );
  return { title: "Games", status: problem?.status, body };
}
