import { splitVersion } from "../../../protocol/names.js";
import type { GameRecord } from "../../../protocol/record.js";
import type { Position } from "../../game/position.js";
import { winnerOf } from "../../game/types.js";
import { botPath, type LinkTo } from "./paths.js";
import { Chip } from "./stone.js";
import { colourClass, type Players, playerName, resultText } from "./words.js";

export interface PlayerBarProps {
  game: Players & Pick<GameRecord, "result">;
  position: Position;
  /** Whether the game's last position is shown. */
  atEnd: boolean;
  /** Given if the players are this arena's bots, so that their names are links. */
  linkTo?: LinkTo | undefined;
}

/** Who plays, whose turn it is, and between them the running score or the result. */
export function PlayerBar({ game, position, atEnd, linkTo }: PlayerBarProps) {
  const over = atEnd && game.result !== "*";
  const [red, yellow] = ([1, 2] as const).map((colour) => {
    const name = playerName(game, colour);
    const active = over ? winnerOf(game.result) === colour : position.player === colour;
    return (
      <div class={`player ${colourClass(colour)}${active ? " active" : ""}`}>
        <Chip colour={colour} />
        {linkTo ? <a href={linkTo(botPath(splitVersion(name).name))}>{name}</a> : <bdi>{name}</bdi>}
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
