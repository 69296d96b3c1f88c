import type { EndRequest, MoveRequest, Reply } from "../../../protocol/bot.js";
import type { Evidence } from "../../../protocol/evidence.js";
import type { Failure } from "../../../protocol/frames.js";
import { DEFAULT_WAKE_MS } from "../../../protocol/limits.js";
import { Position } from "../../game/position.js";
import type { OpenPlayer } from "../../players/players.js";
import type { Decision, Question } from "../../referee/player.js";

/** What to send the arena. There is nothing for a bot that ran out of time, since the arena's own clock judges that. */
type Outcome = { reply: Reply } | { failure: Failure; evidence: Evidence } | undefined;

interface Seat {
  player: OpenPlayer;
  /** The latest request and its outcome, since a request comes again after a drop. */
  id?: number;
  outcome?: Promise<Outcome>;
  isBusy: boolean;
  notifyEnd: boolean;
  limitMs: number;
  /** Why its last reply was refused here. The arena knows only that it failed. */
  cause?: string | undefined;
}

function questionOf({ gameId, practice, rules, moves, drawOffered, time, rejected }: MoveRequest): Question {
  const limitMs = practice ? DEFAULT_WAKE_MS : time.moveMs + time.bankMs;
  return { ...time, gameId, practice, position: Position.after(rules.name, moves), drawOffered, limitMs, rejected };
}

/** It always asks for the end notice, which says that the game's player can be closed. */
function replyOf({ choice, offerDraw, comment, thought }: Decision, { position }: Question): Reply {
  const move =
    typeof choice === "number"
      ? position.shape.cellAt(choice)
      : choice === "resign"
        ? ({ resign: true } as const)
        : ({ acceptDraw: true } as const);
  return {
    ...move,
    info: thought?.info,
    log: thought?.log,
    comment,
    offerDraw: offerDraw || undefined,
    notifyEnd: true,
  };
}

/** The arena keeps only the start of a failure's text, so a log is cut to its end. */
const accountOf = ({ cause, fix, body, log }: Evidence): string =>
  [`${cause} ${fix}`, body?.slice(0, 200), log?.slice(-500)].filter(Boolean).join("\n");

/** Puts the arena's requests to a bot on this machine, with one player for each game. */
export class Relay {
  /** By game, in the order in which they are given up: those that have ended, then the one asked longest ago. */
  private seats = new Map<string, Seat>();
  /** The bot's handling of end notices. It holds a seat, so a new game may have to wait for it. */
  private readonly notices = new Set<Promise<unknown>>();

  constructor(
    private readonly open: () => OpenPlayer,
    private readonly concurrency: number,
    private readonly onFailure: (evidence: Evidence) => void = () => {},
  ) {}

  answer(id: number, request: MoveRequest): Promise<Outcome> {
    const { gameId } = request;
    const known = this.seats.get(gameId);
    if (known?.id === id && known.outcome) return known.outcome;
    const seat = known ?? this.newSeat();
    this.seats.delete(gameId);
    this.seats.set(gameId, seat);
    seat.id = id;
    const rejected = request.rejected && { cause: seat.cause ?? String(request.rejected.cause) };
    seat.outcome = this.ask(seat, questionOf({ ...request, rejected }), !known);
    return seat.outcome;
  }

  async end(notice: EndRequest): Promise<void> {
    const seat = this.seats.get(notice.gameId);
    if (!seat) return;
    this.seats.delete(notice.gameId);
    const ending = (async () => {
      await seat.outcome;
      if (seat.notifyEnd) await seat.player.tell?.(notice, seat.limitMs);
      await seat.player.close();
    })();
    this.notices.add(ending);
    await ending.finally(() => this.notices.delete(ending));
  }

  /** No notice ends a practice request or an abandoned game, so their seats are given up when others need them. */
  private newSeat(): Seat {
    for (const [gameId, { player, isBusy }] of this.seats) {
      if (this.seats.size >= this.concurrency && !isBusy && this.seats.delete(gameId)) void player.close();
    }
    return { player: this.open(), isBusy: false, notifyEnd: false, limitMs: 0 };
  }

  private async ask(seat: Seat, question: Question, isNew: boolean): Promise<Outcome> {
    seat.isBusy = true;
    seat.limitMs = question.limitMs;
    if (isNew && this.notices.size > 0 && this.seats.size + this.notices.size > this.concurrency)
      await Promise.race(this.notices);
    const answer = await seat.player.move(question);
    seat.isBusy = false;
    seat.cause = answer.choice === "forfeit" ? answer.evidence.cause : undefined;
    const hasEnded = question.practice || answer.choice === "forfeit";
    if (hasEnded && this.seats.has(question.gameId)) this.seats = new Map([[question.gameId, seat], ...this.seats]);
    if (answer.choice !== "forfeit") {
      seat.notifyEnd ||= answer.notifyEnd;
      return { reply: replyOf(answer, question) };
    }
    const { evidence } = answer;
    this.onFailure(evidence);
    if (evidence.termination === "timeout") return undefined;
    const { info, log } = answer.thought ?? {};
    return { failure: { info, log, error: accountOf(evidence), termination: evidence.termination }, evidence };
  }
}
