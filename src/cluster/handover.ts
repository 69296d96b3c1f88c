import type { Evidence } from "../../protocol/evidence.js";
import { MAX_GAME_LOG_BYTES } from "../../protocol/limits.js";
import type { OpenPlayer } from "../players/players.js";
import type { Answer, Player } from "../referee/player.js";
import type { Wake } from "../referee/wake.js";
import type { Entrant } from "../scheduler/batch.js";
import type { Answers, Task } from "./messages.js";

/** Whether a failure may be due to where the request came from. A firewall that bars an address often answers 403. */
export const isOutOfReach = (evidence: Evidence | undefined): boolean =>
  evidence?.termination === "unreachable" || evidence?.status === 403;

/** Thrown to end a task without a forfeit, so that another process can try to reach the bot. */
export class OutOfReach extends Error {
  constructor(
    readonly entrant: Entrant,
    readonly evidence: Evidence,
    readonly answers?: Answers,
  ) {
    super(evidence.cause);
  }
}

/**
 * Lets another process take over a task when this worker cannot reach a bot. A game goes on there from the same
 * position with the same clocks, so a bot cannot get out of a lost game by hanging up.
 */
export class Handover {
  private readonly final: string[];
  /** The answers in the game in play. Those from `given` on came from another worker, and are still to be replayed. */
  private answers: Answer[];
  private given = 0;
  private logCharacters = 0;

  constructor({ final, answers = "[]" }: Task) {
    this.final = final;
    this.answers = JSON.parse(answers);
  }

  nextGame(): void {
    this.answers = [];
    this.given = 0;
    this.logCharacters = 0;
  }

  /** Wraps a player so that it throws `OutOfReach` in place of a forfeit that another process should confirm. */
  watch(entrant: Entrant, player: OpenPlayer): Player {
    return {
      ...player,
      move: async (question) => {
        if (question.practice) return player.move(question);
        const answer = this.answers.at(this.given) ?? (await player.move(question));
        if (answer.choice === "forfeit" && !this.final.includes(entrant.url)) {
          const { evidence } = answer;
          // A network that drops every packet looks like a slow bot, until a new connection is tried.
          const isCutOff =
            isOutOfReach(evidence) || (evidence.code === "timeout" && (await player.canConnect?.()) === false);
          if (isCutOff) throw new OutOfReach(entrant, evidence, JSON.stringify(this.answers));
        }
        this.remember(answer);
        return answer;
      },
    };
  }

  /** A refused reply is kept too, so that its time and its retry count again. What no game would keep is left out. */
  private remember(answer: Answer): void {
    this.logCharacters += answer.thought?.log?.length ?? 0;
    let kept = answer.choice === "forfeit" ? { ...answer, evidence: { ...answer.evidence, request: "" } } : answer;
    if (this.logCharacters > 2 * MAX_GAME_LOG_BYTES) kept = { ...kept, thought: { info: answer.thought?.info } };
    this.answers[this.given++] = kept;
  }

  /** Throws `OutOfReach` if a wake failed in a way that another process should confirm. */
  checkWake(entrant: Entrant, wake: Wake): Wake {
    const { evidence } = wake;
    if (evidence && isOutOfReach(evidence) && !this.final.includes(entrant.url))
      throw new OutOfReach(entrant, evidence);
    return wake;
  }
}
