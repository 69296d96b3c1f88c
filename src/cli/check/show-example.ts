import type { CheckReport, Example } from "../../check/report.js";
import { Position } from "../../game/position.js";
import type { Cell } from "../../game/types.js";
import type { Sent } from "../../players/call-options.js";
import { drawBoard } from "../draw-board.js";
import { printable, shellWord } from "../terminal.js";

const REPLY_CHARACTERS = 200;

/** A POSIX shell command that sends the request again. */
export function curlOf({ url, headers, body }: Sent): string {
  const named = Object.entries(headers).filter(([name]) => name !== "user-agent");
  // curl would otherwise read brackets and braces in the URL as ranges.
  const literal = /[[\]{}]/.test(url) ? ["--globoff"] : [];
  const words = [...literal, url, ...named.flatMap(([name, value]) => ["-H", `${name}: ${value}`]), "-d", body];
  return `curl -i ${words.map(shellWord).join(" ")}`;
}

/** The report with a `curl` command beside each request. */
export const withCurl = (report: CheckReport): unknown =>
  JSON.parse(JSON.stringify(report), (_, value) =>
    value?.request ? { ...value, curl: curlOf(value.request) } : value,
  );

function cellText({ variant }: Position, { column, row, slice }: Cell): string {
  return `column ${column}${variant.entry.needsRow ? ` row ${row}` : ""}${slice === undefined ? "" : ` slice ${slice}`}`;
}

/** The board, what the bot made of it, and the command that asks again. */
export function exampleLines({ rules, moves, request, reply, log, played, expected }: Example): string[] {
  const position = Position.after(rules, moves);
  const { stdout } = process;
  const drawing = drawBoard(position, {
    colour: stdout.isTTY && stdout.hasColors(),
    columns: stdout.columns,
    fromZero: true,
  });
  const did = { resign: "resigned", acceptDraw: "accepted a draw" };
  const lines = [
    `The bot is ${position.player === 1 ? "Red (R)" : "Yellow (Y)"}:`,
    ...drawing.split("\n"),
    played && `It ${typeof played === "string" ? did[played] : `played ${cellText(position, played)}`}.`,
    expected && `Right: ${expected.map((cell) => cellText(position, cell)).join(", ")}.`,
    reply && `Reply: ${printable(reply.trim().replace(/\s+/g, " ").slice(0, REPLY_CHARACTERS))}`,
    ...(log?.split(/\r?\n/).map((line) => `| ${printable(line.replaceAll("\t", "  "))}`) ?? []),
    request && `Ask again${request.headers["webhook-signature"] ? ", while the signature is fresh" : ""}:`,
    request && curlOf(request),
  ];
  return lines.filter((line) => line !== undefined);
}
