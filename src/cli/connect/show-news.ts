import type { Evidence } from "../../../protocol/evidence.js";
import type { News } from "../../../protocol/frames.js";
import { evidenceLines } from "../show-results.js";
import { printable, tell } from "../terminal.js";

const show = (line: string): void => void process.stdout.write(`${printable(line)}\n`);

/** A failure that the relay passed on has been shown already, in full. */
function showCause(evidence: Evidence): void {
  if (!evidence.code.startsWith("bot-")) tell(evidenceLines(evidence));
}

/** Results and ratings go to stdout, one on each line. */
export function showNews(name: string, news: News): void {
  if (news.type === "online") tell(printable(`${name} is online.`));
  if (news.type === "offline") {
    tell(printable(`${name} is offline, since it failed its practice request.`));
    showCause(news.evidence);
  }
  if (news.type === "result") {
    const { rules, opponent, as, you, result, termination, evidence } = news;
    const verb =
      result === (you === 1 ? "1-0" : "0-1")
        ? "won against"
        : ["1-0", "0-1"].includes(result)
          ? "lost to"
          : "drew with";
    show(`${rules}  ${as ? `${as} ` : ""}${verb} ${opponent} as ${you === 1 ? "Red" : "Yellow"} (${termination})`);
    if (evidence) showCause(evidence);
  }
  if (news.type === "rating") {
    const { rules, rank, games } = news;
    const [rating, low, high] = [news.rating, news.low, news.high].map(Math.round);
    show(`${rules}  rating ${rating} (${low} to ${high}) after ${games} games${rank ? `, rank ${rank}` : ""}`);
  }
}
