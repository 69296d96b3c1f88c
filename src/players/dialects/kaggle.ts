import { isPlain, parseRules } from "../../game/rules.js";
import { botFault, defineFaults } from "../../referee/faults.js";
import type { Dialect } from "./dialect.js";

const kaggleFault = defineFaults({
  "invalid-reply": {
    "not-kaggle": "Return a column as an int. A bot that is no Kaggle agent needs a plain http:// URL.",
    "no-agent":
      "Kaggle's http-server needs ?agents[]=/path/to/agent.py in the URL. But it runs any Python that it is sent, so never expose it: name the agent's file instead, as kaggle+./agent.py.",
  },
});

/** What kaggle-environments sends to a ConnectX agent at a URL. */
export const kaggle: Dialect = {
  refuses(text) {
    const rules = parseRules(text);
    return isPlain(rules) ? undefined : `a Kaggle agent knows only WxH and connectN, so it cannot play ${rules.name}`;
  },

  encode({ position, moveMs, limitMs }) {
    const { width, height, connect } = position.rules;
    const board: number[] = [];
    for (let row = height - 1; row >= 0; row--) board.push(...position.cells.subarray(row * width, (row + 1) * width));
    // The agent's server enforces these times itself, so practice must show the whole wake time.
    const remainingOverageTime = Math.max(0, Math.floor(limitMs - moveMs)) / 1000;
    return JSON.stringify({
      action: "act",
      environment: "connectx",
      configuration: {
        columns: width,
        rows: height,
        inarow: connect,
        actTimeout: moveMs / 1000,
        timeout: Math.ceil(moveMs / 1000),
      },
      state: { observation: { board, mark: position.player, step: position.stones, remainingOverageTime } },
    });
  },

  decode(json) {
    const { action, error } = (json ?? {}) as { action?: unknown; error?: unknown };
    if (action === "DeadlineExceeded") return botFault("timeout", "The agent's server reports that time ran out.");
    if (typeof error === "string" && error.startsWith("One agent must be provided"))
      return kaggleFault("no-agent", "The agent's server was not told which one agent to run.");
    if (error || (typeof action === "string" && action.startsWith("BaseException::"))) {
      return botFault("crashed", "The agent reports an error.");
    }
    return typeof action === "number" && Number.isInteger(action)
      ? { column: action }
      : kaggleFault("not-kaggle", 'The reply has no whole number as its "action".');
  },
};
