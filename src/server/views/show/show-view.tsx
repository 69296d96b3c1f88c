import type { GameRecord } from "../../../../protocol/record.js";
import type { TournamentSummary } from "../../../../protocol/results.js";
import type { ShowData } from "../../../../protocol/show.js";
import { parseRules } from "../../../game/rules.js";
import { counted } from "../../../support/numbers.js";
import { IconButton } from "../icons.js";
import { type Linked, tournamentPath } from "../paths.js";
import { valueIn } from "../strip.js";
import { rulesText } from "../words.js";
import { Badge } from "./match.js";
import type { Scene } from "./scenes.js";
import { type Stage, stageOf } from "./stage.js";

/** The title names this many of the bots. */
const NAMED_BOTS = 32;

const KEYS = [
  ["Space", "play or pause"],
  ["← →", "scene"],
  ["P N", "match"],
  ["↑ ↓", "round"],
  [", .", "stone"],
  ["− +", "pace"],
  ["F", "full screen"],
];

/** The server knows only `summary`, so the page that it sends holds no result. */
export interface ShowState {
  summary: Pick<TournamentSummary, "id" | "name" | "rules">;
  data?: ShowData;
  scenes: Scene[];
  at: number;
  record?: GameRecord | undefined;
  stones: number;
  falls: boolean;
  playing: boolean;
  /** 1 is the usual pace. */
  pace: number;
  /** Why something could not be loaded. */
  fault?: string | undefined;
}

export interface ShowActions {
  togglePlay(): void;
  step(by: 1 | -1): void;
  skipRound(by: 1 | -1): void;
  go(scene: number): void;
  toggleFullScreen(): void;
}

type Props = ShowState & Linked & { on?: ShowActions };

function titleStage({ summary, data, on }: Props): Stage {
  const bots = data?.bots ?? [];
  const main = (
    <div class="show-title">
      <p class="show-name" dir="auto">
        {summary.name}
      </p>
      <p class="muted">
        {bots.length > 0 && `${counted(bots.length, "bot")} · `}
        {summary.rules} · {rulesText(parseRules(summary.rules))}
      </p>
      <ul class="show-field">
        {bots.slice(0, NAMED_BOTS).map((name) => (
          <li>
            <Badge name={name} /> <bdi>{name}</bdi>
          </li>
        ))}
        {bots.length > NAMED_BOTS && <li>and {bots.length - NAMED_BOTS} more</li>}
      </ul>
      <button type="button" class="primary" onClick={on?.togglePlay}>
        Start the show
      </button>
      <ul class="show-keys" aria-label="Keys">
        {KEYS.map(([keys, job]) => (
          <li>
            {keys.split(" ").map((key) => (
              <kbd>{key}</kbd>
            ))}{" "}
            {job}
          </li>
        ))}
      </ul>
    </div>
  );
  return { heading: "The show", main, caption: "" };
}

function Controls({ summary, scenes, at, playing, pace, on, linkTo }: Props) {
  const [atStart, atEnd] = [at === 0, at >= scenes.length - 1];
  return (
    <div class="show-controls">
      <IconButton icon="first" label="Previous round" spent={atStart} onClick={() => on?.skipRound(-1)} />
      <IconButton icon="back" label="Previous scene" spent={atStart} onClick={() => on?.step(-1)} />
      <IconButton icon={playing ? "pause" : "play"} label={playing ? "Pause" : "Play"} onClick={on?.togglePlay} />
      <IconButton icon="forward" label="Next scene" spent={atEnd} onClick={() => on?.step(1)} />
      <IconButton icon="last" label="Next round" spent={atEnd} onClick={() => on?.skipRound(1)} />
      <input
        type="range"
        min="0"
        max={Math.max(1, scenes.length - 1)}
        value={String(at)}
        aria-label="Scene"
        onInput={(event) => on?.go(Number(valueIn(event)))}
      />
      <span class="show-pace">{pace === 1 ? "" : `Pace ${pace}×`}</span>
      <IconButton icon="expand" label="Full screen" onClick={on?.toggleFullScreen} />
      <a href={linkTo(tournamentPath(summary.id))}>Results</a>
    </div>
  );
}

export function ShowView(props: Props) {
  const { summary, data, scenes, at, record, stones, falls, playing, fault } = props;
  const scene = scenes.at(at);
  const { heading, main, beside, label, caption } =
    data && scene && scene.kind !== "title" ? stageOf({ data, scene, record, stones, falls }) : titleStage(props);
  const isCounting = playing && scene?.kind === "game" && stones !== record?.moves.length;
  return (
    <div class={playing ? "show rolling" : "show"} data-scene={scene?.kind ?? "title"}>
      <div class="show-head">
        <h1 dir="auto">{summary.name}</h1>
        <h2>{heading}</h2>
      </div>
      <div class="show-stage">
        <div class="show-centre">
          <section class="show-main" aria-label="Stage" tabindex={0}>
            {[
              <div key={at} class="show-scene">
                {main}
              </div>,
            ]}
          </section>
          <p class="show-caption" aria-live={isCounting ? "off" : "polite"}>
            {label && !fault && <b>{label}</b>} <span class={fault ? "blunder" : undefined}>{fault ?? caption}</span>
          </p>
        </div>
        {beside && <div class="show-beside">{beside}</div>}
      </div>
      <Controls {...props} />
    </div>
  );
}
