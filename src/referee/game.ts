import type { Evidence } from "../../protocol/evidence.js";
import { PROTOCOL_VERSION } from "../../protocol/limits.js";
import type { Clock } from "../../protocol/record.js";
import { Position } from "../game/position.js";
import { type Colour, opponentOf, resultOf, type Termination } from "../game/types.js";
import { timeOrderedId } from "./ids.js";
import { Notebook } from "./notebook.js";
import type { Note, PlayedGame } from "./played-game.js";
import { type Answer, chargedMore, type Forfeiture, type Player, type Question, withTimeLeft } from "./player.js";

export interface GameSetup {
  rules: string;
  clock: Clock;
  /** How often a stone is asked for again after an illegal move or an invalid reply. */
  retries?: number | undefined;
  /** Legal cells that are played before the bots take over. */
  opening: readonly number[];
  /** Stops the game between stones, with no result. */
  signal?: AbortSignal | undefined;
  /** Called once for each position from the opening on, but not before the clock of the bot to move has started. */
  onStone?: ((gameId: string, position: Position) => void) | undefined;
}

interface Side {
  readonly player: Player;
  bankMs: number;
  lastMs: number | null;
  /** Whether this side's offer of a draw stands. */
  offering: boolean;
  notifyEnd: boolean;
}

/** A position with the opening, and whatever the rules themselves force, on the board. */
export function startingPosition(rules: string, opening: readonly number[] = []): Position {
  const position = new Position(rules);
  for (const index of opening.length > 0 ? opening : position.variant.forcedStart) position.play(index);
  return position;
}

const mayRetry = (answer: Answer): answer is Forfeiture =>
  answer.choice === "forfeit" &&
  !answer.isFinal &&
  (answer.evidence.termination === "illegal-move" || answer.evidence.termination === "invalid-reply");

/** Referees one game. */
export class Game {
  readonly id = timeOrderedId();
  private readonly position: Position;
  private readonly sides: Side[];
  private readonly opening: number;
  private readonly timesMs: number[] = [];
  private readonly notes: Note[] = [];
  private notebook: Notebook | undefined;

  constructor(
    private readonly setup: GameSetup,
    red: Player,
    yellow: Player,
  ) {
    const { bankMs } = setup.clock;
    this.position = startingPosition(setup.rules, setup.opening);
    this.opening = this.position.stones;
    this.sides = [red, yellow].map((player) => ({ player, bankMs, lastMs: null, offering: false, notifyEnd: false }));
  }

  async play(): Promise<PlayedGame> {
    const { id, position, sides } = this;
    const { clock, signal, onStone } = this.setup;
    const { moveMs } = clock;
    let shown = -1;
    const show = (): void => {
      if (shown === position.stones) return;
      shown = position.stones;
      onStone?.(id, position);
    };
    const question: Question = {
      gameId: id,
      practice: false,
      position,
      moveMs,
      bankMs: 0,
      lastMs: null,
      drawOffered: false,
      limitMs: 0,
      onClock: show,
    };
    while (!position.outcome) {
      const colour = position.player;
      const side = sides[colour - 1];
      const other = sides[2 - colour];
      question.bankMs = side.bankMs;
      question.lastMs = side.lastMs;
      question.drawOffered = other.offering;
      question.limitMs = moveMs + side.bankMs;
      let answer = await side.player.move(question);
      if (answer.choice === "forfeit") answer = await this.retry(side.player, question, answer);
      signal?.throwIfAborted();
      show();
      if (answer.thought) this.keepThought(answer);
      if (answer.choice === "forfeit")
        return this.end(opponentOf(colour), answer.evidence.termination, answer.evidence);
      side.notifyEnd ||= answer.notifyEnd;
      if (answer.choice === "resign") return this.end(opponentOf(colour), "resignation");
      if (answer.choice === "acceptDraw") return this.end(0, "agreement");

      // A reply counts as in time if it had arrived when the referee checked, so the bank stops at 0.
      side.bankMs = Math.max(0, side.bankMs - Math.max(0, answer.elapsedMs - moveMs));
      side.lastMs = Math.round(answer.elapsedMs * 100) / 100;
      this.timesMs.push(side.lastMs);
      position.play(answer.choice);
      const offerDraw = (answer.offerDraw && !position.outcome) || undefined;
      if (offerDraw || answer.comment)
        this.notes.push({ stone: position.stones - 1, comment: answer.comment, offerDraw });
      if (offerDraw) side.offering = true;
      if (position.player !== colour) other.offering = false;
    }
    show();
    return this.end(position.outcome.winner, position.outcome.termination);
  }

  /** Tells the bots that asked how the game ended. Returns the colours that may still be busy with that. */
  async notify({ result, termination }: PlayedGame): Promise<Colour[]> {
    const busy: Colour[] = [];
    // The notices go one after the other, since both bots may be one single-threaded server.
    for (const you of [1, 2] as const) {
      const { player, notifyEnd } = this.sides[you - 1];
      if (!notifyEnd || !player.tell) continue;
      const moves = this.position.moves.map((index) => this.position.shape.cellAt(index));
      const notice = {
        type: "end",
        protocol: PROTOCOL_VERSION,
        gameId: this.id,
        you,
        result,
        termination,
        moves,
      } as const;
      if (!(await player.tell(notice, this.setup.clock.moveMs + this.setup.clock.bankMs))) busy.push(you);
    }
    return busy;
  }

  /** Asks again, with the clock running, while the replies are refused and the game's retries allow it. */
  private async retry(player: Player, question: Question, refused: Answer): Promise<Answer> {
    const { retries: most = 0, signal } = this.setup;
    let answer = refused;
    let retries = 0;
    for (; retries < most && mayRetry(answer) && answer.elapsedMs < question.limitMs; retries++) {
      signal?.throwIfAborted();
      this.keepThought(answer);
      const { elapsedMs, evidence } = answer;
      const again: Question = { ...withTimeLeft(question, elapsedMs), rejected: { cause: evidence.cause } };
      answer = chargedMore(await player.move(again), elapsedMs);
    }
    if (retries > 0) this.notes.push({ stone: this.position.stones, retries });
    return answer;
  }

  /** Call this before the answer's stone is played. */
  private keepThought({ thought, choice }: Answer): void {
    if (!thought) return;
    this.notebook ??= new Notebook();
    this.notebook.add(this.position.player, this.position.stones, thought, typeof choice === "number");
  }

  private end(winner: Colour | 0, termination: Termination, evidence?: Evidence): PlayedGame {
    const { id, opening, timesMs, notes } = this;
    const game = {
      id,
      cells: this.position.moves,
      opening,
      timesMs,
      notes,
      result: resultOf(winner),
      termination,
      evidence,
    };
    return this.notebook ? Object.assign(game, this.notebook) : game;
  }
}
