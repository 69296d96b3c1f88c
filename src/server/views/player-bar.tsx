import type { GameRecord } from "../../../protocol/record.js";
import type { Position } from "../../game/position.js";
import { winnerOf } from "../../game/types.js";
import { botPath } from "./paths.js";
import { Chip } from "./stone.js";
import { colourClass, playerName, resultText } from "./words.js";

export interface PlayerBarProps {
  game: Pick<GameRecord, "red" | "yellow" | "result">;
  position: Position;
  /** Whether the game's last position is shown. */
  atEnd: boolean;
  /** Whether the names are those of this arena's bots. */
  linked?: boolean;
}

/** Who plays, whose turn it is, and between them the running score or the result. */
export function PlayerBar({ game, position, atEnd, linked }: PlayerBarProps) {
  const over = atEnd && game.result !== "*";
  const [red, yellow] = ([1, 2] as const).map((colour) => {
    const name = playerName(game, colour);
    const active = over ? winnerOf(game.result) === colour : position.player === colour;
    return (
      <div class={`player ${colourClass(colour)}${active ? " active" : ""}`}>
        <Chip colour={colour} />
        {linked ? <a href={botPath(name)}>{name}</a> : <bdi>{name}</bdi>}
      </div>
    );
  });
  const counts = !position.variant.goal.lineEnds;
  return (
    <div class="player-bar">
      {red}
      <div class={counts || over ? "score" : "score versus"}>
        {counts ? `${position.linesOf(1)} : ${position.linesOf(2)}` : over ? resultText(game.result) : "v"}
      </div>
      {yellow}
    </div>
  );
}
