import type { Evidence } from "../../protocol/evidence.js";
import type { TournamentSettings } from "../../protocol/plan.js";
import type { GameRecord } from "../../protocol/record.js";
import type { Position } from "../game/position.js";
import { DEFAULT_RULES, parseRules } from "../game/rules.js";
import { clockOf } from "../referee/clock.js";
import { Game } from "../referee/game.js";
import { moveRecordsOf } from "../referee/played-game.js";
import type { Player } from "../referee/player.js";
import { IDLE_MS, wake, wakeTimeOf } from "../referee/wake.js";
import { InputError } from "../support/errors.js";
import { type BotSpec, readBotSpecs } from "./bot-specs.js";
import { Players } from "./players.js";
import type { ProgramOptions } from "./program/limits.js";

export interface GameOptions
  extends ProgramOptions,
    Pick<TournamentSettings, "rules" | "moveMs" | "bankMs" | "wakeMs" | "retries"> {
  red: BotSpec;
  yellow: BotSpec;
  /** The colours (1 is Red) that play without a clock and without a practice request, as people do. */
  untimed?: readonly number[] | undefined;
  /** Called at the start and after each stone. */
  onPosition?: ((position: Position, names: readonly string[]) => void) | undefined;
}

export interface PlayedRecord {
  record: GameRecord;
  /** Present if the loser forfeited. */
  evidence?: Evidence | undefined;
}

/** Bots that failed their practice request, each with the evidence. */
export class BotsDown extends InputError {
  constructor(readonly down: { name: string; evidence: Evidence }[]) {
    super(
      down
        .map(
          ({ name, evidence }) =>
            `${name} is down. ${evidence.cause} ${evidence.fix}${evidence.log ? `\n${evidence.log}` : ""}`,
        )
        .join("\n"),
    );
  }
}

/**
 * Plays one game from the empty board, and stores nothing.
 *
 * @example
 * const { record } = await playGame({ red: "greedy", yellow: (request) => request.legalMoves[0] });
 */
export async function playGame(options: GameOptions): Promise<PlayedRecord> {
  const rules = parseRules(options.rules ?? DEFAULT_RULES).name;
  const terms = { rules, clock: clockOf(options), wakeTime: wakeTimeOf(options.wakeMs) };
  const bots = readBotSpecs([options.red, options.yellow], rules);
  const names = bots.map(({ name }) => name);
  const players = new Players({ programs: options });
  const down: BotsDown["down"] = [];

  async function seat(side: number): Promise<Player> {
    const player = players.open(bots[side].endpoint, { secret: bots[side].secret, trusted: true });
    if (options.untimed?.includes(side + 1))
      return { move: (question) => player.move({ ...question, limitMs: Infinity }) };
    const { evidence } = await wake(player, terms);
    if (evidence) down.push({ name: names[side], evidence });
    let askedAt = performance.now();
    return {
      // A person may think for so long that the bot falls asleep in mid-game.
      async move(question) {
        if (performance.now() - askedAt > IDLE_MS) await wake(player, terms);
        askedAt = performance.now();
        return player.move(question);
      },
      tell: player.tell,
    };
  }

  try {
    // One bot under two names must not get two requests at once.
    const isOneBot = bots[0].endpoint.address === bots[1].endpoint.address;
    const [red, yellow] = isOneBot ? [await seat(0), await seat(1)] : await Promise.all([seat(0), seat(1)]);
    if (down.length > 0) throw new BotsDown(down);
    const game = new Game(
      {
        ...terms,
        retries: options.retries,
        opening: [],
        onStone: (_, position) => options.onPosition?.(position, names),
      },
      red,
      yellow,
    );
    const played = await game.play();
    await game.notify(played);
    const { id, result, termination, opening, evidence } = played;
    const tags = { id, date: new Date().toISOString(), red: names[0], yellow: names[1], rules, clock: terms.clock };
    return { record: { ...tags, result, termination, opening, moves: moveRecordsOf(rules, played) }, evidence };
  } finally {
    await players.close();
  }
}
