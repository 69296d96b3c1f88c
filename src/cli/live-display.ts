import { tell } from "./terminal.js";

const BAR_WIDTH = 30;
/** Where nothing can be redrawn, progress is a plain line this often. */
const PLAIN_GAP_MS = 5000;

/** Progress on stderr: redrawn in place on a terminal, plain lines elsewhere. */
export interface LiveDisplay {
  /** `frame` is drawn on a terminal. Elsewhere `line` is printed now and then. */
  show(line: string, frame: () => string): void;
  /** A line that stays. */
  note(line: string): void;
  clear(): void;
}

export const canRedraw = (): boolean => process.stderr.isTTY && process.env.TERM !== "dumb";

export async function liveDisplay(): Promise<LiveDisplay> {
  if (!canRedraw()) {
    let shownAt = -Infinity;
    const show = (line: string): void => {
      if (performance.now() - shownAt < PLAIN_GAP_MS) return;
      shownAt = performance.now();
      tell(line);
    };
    return { show, note: tell, clear: () => {} };
  }
  const redraw = (await import("log-update")).createLogUpdate(process.stderr, { showCursor: true });
  let drawn = "";
  return {
    show(_, frame) {
      drawn = frame();
      redraw(drawn);
    },
    note(line) {
      redraw.clear();
      tell(line);
      if (drawn) redraw(drawn);
    },
    clear() {
      drawn = "";
      redraw.clear();
    },
  };
}

export function bar(done: number, total: number): string {
  const filled = Math.floor((BAR_WIDTH * done) / Math.max(1, total));
  return "█".repeat(filled) + "░".repeat(BAR_WIDTH - filled);
}
