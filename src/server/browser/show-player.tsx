import type { GameRecord } from "../../../protocol/record.js";
import type { ShowData } from "../../../protocol/show.js";
import { inShowOrder, type Scene, scenesOf, skip } from "../views/show/scenes.js";
import { type ShowActions, type ShowState, ShowView } from "../views/show/show-view.js";
import { turningPoint } from "../views/show/turning-point.js";
import { adopt, type Island, isTyping } from "./island.js";
import { links } from "./links.js";

/** How long each scene stays at the usual pace. A game's time counts from its last stone. */
const STAY_MS: Record<Exclude<Scene["kind"], "end">, number> = {
  title: 0,
  bracket: 4000,
  versus: 3000,
  game: 3000,
  "turning-point": 6000,
  result: 4000,
  table: 8000,
};
/** A game of more than about 60 stones is played faster, so that it takes no longer than `game`. */
const STONE_MS = { usual: 700, least: 40, game: 42_000 };
const PACES = [0.5, 0.75, 1, 1.5, 2, 4];
const POLL_MS = 3000;
/** Safari refuses to change the address more than a few times a second. */
const ADDRESS_DELAY_MS = 350;

/** Where a show gets its matches and games: from an arena, or from an exported site's files. */
export interface ShowSource {
  data(): Promise<ShowData>;
  game(id: string): Promise<GameRecord>;
  analyse?(id: string): Promise<GameRecord>;
}

/** Moves through the scenes, by itself while it plays and otherwise as it is told. */
class ShowPlayer implements ShowActions {
  private readonly island: Island<ShowState>;
  private timer: number | undefined;
  private addressing: number | undefined;
  /** The id of the game that was last asked for. */
  private wanted: string | undefined;

  constructor(
    element: HTMLElement,
    private readonly source: ShowSource,
  ) {
    this.island = adopt<ShowState>(element, (state) => <ShowView {...state} on={this} linkTo={links.to} />);
  }

  /** Loads the matches, and opens at the scene that the address names. A reload then gives nothing away. */
  async start(): Promise<void> {
    if (await this.update()) this.go(Number.parseInt(location.hash.slice(1), 10) || 0);
    else setTimeout(() => this.start(), POLL_MS);
  }

  togglePlay = (): void => {
    const { playing, at, scenes, data } = this.island.state;
    const isOver = at === scenes.length - 1 && data?.podium;
    void this.island.set({ playing: !playing });
    if (!playing && (at === 0 || isOver)) this.go(1);
    else this.resume();
  };

  /** Going on from within a game leads to its end first. */
  step = (by: 1 | -1): void => {
    const { scenes, at, record, stones } = this.island.state;
    if (by === 1 && scenes[at]?.kind === "game" && record && stones < record.moves.length)
      this.place(record.moves.length);
    else this.go(at + by, by);
  };

  skipRound = (by: 1 | -1): void => this.go(skip(this.island.state.scenes, this.island.state.at, by, "round"));

  skipMatch = (by: 1 | -1): void => this.go(skip(this.island.state.scenes, this.island.state.at, by, "match"));

  go = (to: number, by: 1 | -1 = 1): void => {
    const { scenes, data, record: held } = this.island.state;
    if (!data) return;
    const at = Math.max(0, Math.min(scenes.length - 1, to));
    const { kind } = scenes[at];
    const record = held?.id === this.gameIn(at) ? held : undefined;
    const turn = kind === "turning-point" && record ? turningPoint(record) : undefined;
    if (kind === "turning-point" && record && !turn) {
      this.go(at + by, by);
      return;
    }
    const stones = turn?.stones ?? (by === -1 && record ? record.moves.length : 0);
    const playing = this.island.state.playing && kind !== "title" && !(kind === "end" && data.podium);
    void this.island.set({ at, record, stones, falls: turn !== undefined, playing });
    clearTimeout(this.addressing);
    this.addressing = setTimeout(() => history.replaceState(null, "", `#${at}`), ADDRESS_DELAY_MS);
    this.resume();
  };

  /** Pauses, and goes a stone on or back. */
  stepStone(by: 1 | -1): void {
    const { scenes, at, record, stones } = this.island.state;
    if (scenes[at]?.kind !== "game" || !record) return;
    void this.island.set({ playing: false });
    this.place(Math.max(0, Math.min(record.moves.length, stones + by)));
  }

  changePace(by: 1 | -1): void {
    const { pace } = this.island.state;
    void this.island.set({ pace: PACES[PACES.indexOf(pace) + by] ?? pace });
    this.resume();
  }

  toggleFullScreen = (): void => {
    // An iPhone has no full screen for pages, and a browser may refuse it.
    (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen?.())?.catch(
      () => {},
    );
  };

  private gameIn(at: number): string | undefined {
    const { scenes, data } = this.island.state;
    const { kind, round, match } = scenes[at];
    return kind === "title" || kind === "end" ? undefined : data?.rounds[round].matches[match]?.game?.id;
  }

  private place(stones: number): void {
    void this.island.set({ stones, falls: stones === this.island.state.stones + 1 });
    this.resume();
  }

  /** Sets the timer for whatever comes next. */
  private resume(): void {
    const { at, record, data } = this.island.state;
    if (!data) return;
    clearTimeout(this.timer);
    const id = this.gameIn(at);
    if (id && !record) void this.load(id);
    const next = this.next();
    if (next) this.timer = setTimeout(next.act, next.ms);
  }

  private next(): { ms: number; act(): void } | undefined {
    const { scenes, at, record, stones, playing, pace, data } = this.island.state;
    const { kind } = scenes[at];
    if (kind === "end") return data?.podium ? undefined : { ms: POLL_MS, act: () => this.lookForMore() };
    if (!playing || (!record && (kind === "game" || kind === "turning-point"))) return undefined;
    if (kind !== "game" || !record || stones === record.moves.length)
      return { ms: STAY_MS[kind] / pace, act: () => this.go(at + 1) };
    const stoneMs = Math.max(STONE_MS.least, Math.min(STONE_MS.usual, STONE_MS.game / record.moves.length));
    return { ms: stoneMs / pace, act: () => this.place(stones + 1) };
  }

  /** A game that the solver has not seen is analysed while it plays. If that fails, it has no turning point. */
  private async load(id: string): Promise<void> {
    if (this.wanted === id) return;
    this.wanted = id;
    const isCurrent = (): boolean => this.gameIn(this.island.state.at) === id;
    const record = await this.reporting(this.source.game(id));
    if (this.wanted === id) this.wanted = undefined;
    if (!record) return void setTimeout(() => isCurrent() && this.load(id), POLL_MS);
    if (!isCurrent()) return;
    void this.island.set({ record });
    this.go(this.island.state.at);
    const analysed = record.analysis ? undefined : await this.source.analyse?.(id).catch(() => undefined);
    if (analysed && isCurrent()) void this.island.set({ record: analysed });
  }

  private async lookForMore(): Promise<void> {
    if (!document.hidden) await this.update();
    const { scenes, at } = this.island.state;
    if (at >= scenes.length) this.go(at);
    else this.resume();
  }

  private async update(): Promise<boolean> {
    const loaded = await this.reporting(this.source.data());
    const data = loaded && inShowOrder(loaded, this.island.state.data);
    if (data) void this.island.set({ data, scenes: scenesOf(data) });
    return data !== undefined;
  }

  /** Shows a failure in the caption, until something is loaded again. */
  private async reporting<Value>(loading: Promise<Value>): Promise<Value | undefined> {
    const [value, fault] = await loading.then(
      (loaded) => [loaded, undefined] as const,
      (error: Error) => [undefined, error.message] as const,
    );
    void this.island.set({ fault });
    return value;
  }
}

export function startShow(element: HTMLElement, source: ShowSource): Promise<void> {
  const player = new ShowPlayer(element, source);
  // A presenter's remote sends Page Up and Page Down.
  const keys: Record<string, () => void> = {
    " ": player.togglePlay,
    arrowright: () => player.step(1),
    pagedown: () => player.step(1),
    arrowleft: () => player.step(-1),
    pageup: () => player.step(-1),
    n: () => player.skipMatch(1),
    p: () => player.skipMatch(-1),
    arrowdown: () => player.skipRound(1),
    arrowup: () => player.skipRound(-1),
    home: () => player.go(0),
    end: () => player.go(Infinity),
    ".": () => player.stepStone(1),
    ",": () => player.stepStone(-1),
    "+": () => player.changePace(1),
    "=": () => player.changePace(1),
    "-": () => player.changePace(-1),
    f: player.toggleFullScreen,
  };
  document.addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    const presses = key === " " && (event.target as Element).matches("button:focus-visible");
    if (!Object.hasOwn(keys, key) || isTyping(event) || presses) return;
    event.preventDefault();
    keys[key]();
  });
  // After a click, Space should pause the show, and not press the same button again.
  element.addEventListener(
    "click",
    ({ detail, target }) => detail > 0 && (target as Element).closest("button")?.blur(),
  );
  return player.start();
}
