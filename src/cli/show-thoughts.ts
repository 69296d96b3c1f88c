import type { Standing } from "../../protocol/results.js";
import type { EstimateReport } from "../results/estimate-reports.js";
import { misjudgementText, type Stage } from "../solver/estimates.js";
import { count, figure } from "../support/numbers.js";
import { table } from "./table.js";
import { paint, printable, shellWord } from "./terminal.js";

/** With more bots than this, each gets only its worst position. */
const FEW_BOTS = 4;
const DEFAULT_SERVER = "http://127.0.0.1:4000";

function infoTable(standings: Standing[]): string {
  const rows = standings.flatMap(({ name: bot, info = {} }) =>
    Object.entries(info).map(([name, { mean, total }], at) => [
      at === 0 ? printable(bot) : "",
      printable(name),
      figure(mean),
      name === "value" ? "" : figure(total),
    ]),
  );
  return rows.length > 0 ? table(["Bot", "Info", "Mean", "Total"], rows, [0, 1]) : "";
}

const stageText = ({ right, judged }: Stage): string =>
  judged === 0 ? "-" : `${Math.round((100 * right) / judged)}% of ${count(judged)}`;

function signTable(all: EstimateReport[]): string {
  const reports = all.filter(({ stages }) => stages.some(({ judged }) => judged > 0));
  if (reports.length === 0) return "";
  const head = reports[0].stages.map(({ name }) => name);
  const rows = reports.map(({ name, stages }) => [printable(name), ...stages.map(stageText)]);
  return table(["Value had the right sign", ...head], rows, [0]);
}

function worstList(reports: EstimateReport[], place: Place): string {
  const server = "server" in place ? new URL(place.server).origin : DEFAULT_SERVER;
  const lines = reports.flatMap(({ name, worst }) =>
    worst
      .slice(0, reports.length > FEW_BOTS ? 1 : undefined)
      .map((each) => `  ${printable(name)}: ${misjudgementText(each)} ${server}/games/${each.game}?move=${each.stone}`),
  );
  if (lines.length === 0) return "";
  const how =
    "folder" in place ? `  For these links, run: c4arena serve --data ${printable(shellWord(place.folder))}` : [];
  return [paint("bold", "Surest and wrong"), lines, how].flat().join("\n");
}

/** Where the games can be replayed. */
type Place = { server: string } | { folder: string };

/** The part of a tournament's summary about what the bots said of their moves. It is empty if they said nothing. */
export const thoughtsText = (standings: Standing[], reports: EstimateReport[], place: Place): string =>
  [infoTable(standings), signTable(reports), worstList(reports, place)].filter(Boolean).join("\n\n");
