import type { Clock, GameRecord } from "../../../protocol/record.js";
import { type LiveState, LiveView, watched } from "../views/live-view.js";
import type { Linked } from "../views/paths.js";

/** Extra time for waits that are not on a bot's clock, as when a house bot waits for a free core. */
const SILENCE_MARGIN_MS = 5000;

export interface LiveCardProps {
  rules: string;
  clock: Clock;
  tournament?: string;
  latest: GameRecord | undefined;
}

/** Starts from the end of the latest game. The script `live.tsx` takes it from there. */
export function LiveCard({ rules, clock, tournament, latest, linkTo }: Linked & LiveCardProps) {
  const state: LiveState = {
    rules,
    tournament,
    silenceMs: clock.moveMs + clock.bankMs + SILENCE_MARGIN_MS,
    game: latest && watched(latest),
    stones: latest?.moves.length ?? 0,
  };
  return (
    <section id="live" class="card" aria-label="A game to watch" data-state={JSON.stringify(state)}>
      <LiveView linkTo={linkTo} {...state} />
    </section>
  );
}
