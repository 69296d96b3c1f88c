import type { Match } from "../../../protocol/rounds.js";
import type { Berth, BracketTree } from "./bracket-tree.js";
import { pointsText } from "./words.js";

/** What a score does not tell about how a match ended. */
export const DECIDED: Partial<Record<string, string>> = {
  "tie-break": "tie-break",
  seed: "level: better seed",
  walkover: "walkover",
};

export interface BerthProps {
  /** Where a match with games leads. */
  hrefOf?: ((match: Match) => string) | undefined;
  /** The match to draw attention to. */
  current?: Match | undefined;
}

/** Two bots, one above the other, with their seeds and points. */
export function MatchBox({ match, bots, hrefOf, current }: Berth & BerthProps) {
  const isBye = match?.bots.length === 1;
  const hasScore = match && !isBye && (match.games > 0 || match.decidedBy !== null);
  const note = DECIDED[match?.decidedBy ?? ""];
  const sides = bots.map((bot, at) => {
    const fate = !bot ? "open" : !match?.winner || isBye ? "" : match.winner === bot.name ? "through" : "out";
    return (
      <span class={`match-side ${fate}`}>
        {bot?.seed !== undefined && (
          <span class="seed">
            <span class="unseen">Seed </span>
            {bot.seed}
          </span>
        )}
        <bdi title={bot?.name}>{bot?.name ?? "To be decided"}</bdi>
        {isBye && <span class="bye-word">bye</span>}
        {hasScore && <span class="match-points">{pointsText(match.points[at])}</span>}
        {fate === "through" && <span class="unseen">, the winner</span>}
      </span>
    );
  });
  const content = [...sides, note && <span class="match-note">{note}</span>];
  const classes = `match${isBye ? " bye" : ""}${match && match === current ? " current" : ""}`;
  return hrefOf && match?.games ? (
    <a class={classes} href={hrefOf(match)}>
      {content}
    </a>
  ) : (
    <div class={classes}>{content}</div>
  );
}

/** A column for each round. The lines between them are borders, so the drawing grows with its text. */
export function Bracket({ rounds, thirdPlace, ...props }: BracketTree & BerthProps) {
  const playing = rounds.findIndex(({ berths }) => berths.some(({ match }) => match && match === props.current));
  // A phone has room for two rounds of the show's bracket.
  const firstNear = Math.min(playing < 0 ? rounds.length : playing, rounds.length - 2);
  return (
    <div class="bracket">
      {rounds.map(({ title, berths }, at) => (
        <div class={`bracket-round${at === firstNear || at === firstNear + 1 ? " near" : ""}`}>
          <h3>{title}</h3>
          <ol class={thirdPlace && at === rounds.length - 1 ? "with-third" : undefined}>
            {berths.map((berth) => (
              <li class={berth.match?.winner ? "berth decided" : "berth"}>
                <MatchBox {...berth} {...props} />
              </li>
            ))}
            {thirdPlace && at === rounds.length - 1 && (
              <li class="third-place">
                <h4>Third place</h4>
                <MatchBox {...thirdPlace} {...props} />
              </li>
            )}
          </ol>
        </div>
      ))}
    </div>
  );
}
