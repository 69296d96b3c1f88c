import type { GameRecord } from "../../../protocol/record.js";
import type { Standing } from "../../../protocol/results.js";
import { Position } from "../../game/position.js";
import { stoneText } from "../../notation/stones.js";
import type { RecentForm } from "../../results/recent-form.js";
import { type Misjudgement, misjudgementText, type Stage } from "../../solver/estimates.js";
import { count, counted, figure } from "../../support/numbers.js";
import { Board } from "../views/board.js";
import { completeLines, drawnArea } from "../views/board-geometry.js";
import { gamePath, type Linked } from "../views/paths.js";
import { Chip } from "../views/stone.js";
import { playerName } from "../views/words.js";
import { Card, Empty, Table } from "./parts.js";

const InfoTotals = ({ info }: { info: NonNullable<Standing["info"]> }) => (
  <Table label="Means and totals of its info" class="info-totals">
    <tr>
      <th>Name</th>
      <th class="figure">Mean</th>
      <th class="figure">Total</th>
    </tr>
    {Object.entries(info).map(([name, { mean, total }]) => (
      <tr>
        <th scope="row">
          <bdi>{name}</bdi>
        </th>
        <td class="figure">{figure(mean)}</td>
        <td class="figure">{name === "value" ? "–" : figure(total)}</td>
      </tr>
    ))}
  </Table>
);

const Signs = ({ stages }: { stages: Stage[] }) => (
  <>
    <dl class="figures signs">
      {stages.map(({ name, judged, right }) => (
        <div>
          <dt>{name}</dt>
          <dd>{judged > 0 ? [`${Math.round((100 * right) / judged)}%`, <small> of {count(judged)}</small>] : "–"}</dd>
        </div>
      ))}
    </dl>
    <p class="muted">
      Of its moves after which the solver found the game won or lost. The middle game begins at stone {stages[1].from},
      and the endgame at {stages[2].from}.
    </p>
  </>
);

/** Which way a line runs, in words. */
function directionOf({ shape }: Position, line: readonly number[]): string {
  const [from, to] = line.map((index) => shape.cellAt(index));
  if (from.slice !== to.slice) return "a line through the slices";
  if (from.column === to.column) return "a column";
  if (from.row === to.row) return "a row";
  return (to.column - from.column) * (to.row - from.row) > 0 ? "a rising diagonal" : "a falling diagonal";
}

const positionAfter = ({ rules, moves }: GameRecord, stones?: number): Position =>
  Position.after(rules, moves.slice(0, stones));

function Misjudged({ each, linkTo }: Linked & { each: Misjudgement }) {
  const { game, index, provedIn } = each;
  const move = game.moves[index];
  const end = positionAfter(game);
  const lines = provedIn === undefined ? [] : completeLines(end);
  const when = provedIn ? `${counted(provedIn, "stone")} later` : "at once";
  return (
    <a href={linkTo(gamePath(game.id), { move: index + 1 })}>
      <Board position={positionAfter(game, index + 1)} area={drawnArea(end)} coming={lines} />
      <strong>
        <Chip colour={move.player} /> Played {stoneText(end.rules, move)} against{" "}
        {playerName(game, move.player === 1 ? 2 : 1)}
      </strong>
      <span>
        {misjudgementText(each)} {lines.length > 0 && `The game ended ${when}, on ${directionOf(end, lines[0])}.`}
      </span>
    </a>
  );
}

interface ThoughtCardsProps extends Linked {
  info: Standing["info"];
  /** Which games `info` adds up. */
  scope: string;
  form: RecentForm;
}

/** What a bot said about its moves, beside what the solver found. A bot that sends no `info` gets none of this. */
export function ThoughtCards({ info, scope, form, linkTo }: ThoughtCardsProps) {
  if (!info) return null;
  const { judgement, sampled } = form;
  const recent = `In its last ${counted(sampled, "game")}`;
  return (
    <>
      <div class="columns uneven">
        <Card title="What it reported" aside={scope}>
          <InfoTotals info={info} />
        </Card>
        <Card title="Its value had the right sign" aside={judgement && recent}>
          {judgement ? (
            <Signs stages={judgement.stages} />
          ) : (
            <Empty>A bot that sends a value in its info has it held against the solver's here.</Empty>
          )}
        </Card>
      </div>
      {judgement && (
        <Card title="Surest and wrong" aside={`${recent}. Those that the game soon disproved come first.`}>
          {judgement.worst.length > 0 ? (
            <div class="blunders misjudged">
              {judgement.worst.map((each) => (
                <Misjudged each={each} linkTo={linkTo} />
              ))}
            </div>
          ) : (
            <Empty>
              {form.analysed > 0 ? "The solver found no wrong value." : "These games have not been analysed yet."}
            </Empty>
          )}
        </Card>
      )}
    </>
  );
}
