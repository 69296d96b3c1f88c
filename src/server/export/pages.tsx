import type { Tournament, TournamentStanding } from "../../../protocol/results.js";
import type { RecentForm } from "../../results/recent-form.js";
import type { HeadToHead } from "../../store/leaderboards.js";
import { counted } from "../../support/numbers.js";
import { Blunders, Figures, Rivals } from "../pages/bot-cards.js";
import { ReplyChart } from "../pages/charts.js";
import { GameTable } from "../pages/game-table.js";
import { Card, Empty, Heading } from "../pages/parts.js";
import type { Page } from "../pages/site.js";
import { freeWinsText } from "../pages/standings.js";
import { ThoughtCards } from "../pages/thought-cards.js";
import { Downloads } from "../views/game-facts.js";
import { type Linked, type LinkTo, tournamentPath } from "../views/paths.js";
import { pointsText } from "../views/words.js";

/** A bot's page lists this many of its opponents, the best placed. The crosstable has them all. */
const RIVALS = 32;

export interface EntrantData {
  row: TournamentStanding;
  /** As in `alpha@2`. */
  bot: string;
  /** In the order of the standings. */
  rivals: HeadToHead[];
  form: RecentForm;
}

function Entrant({ row, bot, rivals, form, report, linkTo }: Linked & EntrantData & { report: Tournament }) {
  const about = [
    `${pointsText(row.points)} ${row.points === 1 ? "point" : "points"} in `,
    <a href={linkTo(tournamentPath(report.id))}>{report.name}</a>,
    freeWinsText(row) && `, with ${freeWinsText(row)}`,
  ];
  return (
    <>
      <Heading title={row.name} about={about}>
        {row.games > 0 && <Downloads linkTo={linkTo} label="Download its games" query={{ bot }} />}
      </Heading>
      {row.games > 0 && <Figures row={{ ...row, status: "online" }} among={report.standings.length} link={undefined} />}
      <div class="columns uneven">
        <Card title="Its last games" aside={<a href={linkTo("/games", { bot })}>All its games</a>}>
          <GameTable linkTo={linkTo} games={form.games} bot={bot.replace(/@\d+$/, "")} />
        </Card>
        <Card title="Head to head" aside={rivals.length > RIVALS && `Against the best ${RIVALS} of its opponents`}>
          {rivals.length > 0 ? (
            <Rivals linkTo={linkTo} rivals={rivals.slice(0, RIVALS)} bot={bot} rules={report.rules} />
          ) : (
            <Empty>It played no game.</Empty>
          )}
        </Card>
      </div>
      {form.replies && (
        <Card title="Reply times" aside={`In its last ${counted(form.sampled, "game")}`}>
          <ReplyChart {...form.replies} />
        </Card>
      )}
      <ThoughtCards linkTo={linkTo} info={row.info} scope="In this tournament" form={form} />
      {form.blunders.length > 0 && (
        <Card title="Worst blunders" aside={`In ${counted(form.analysed, "game")}`}>
          <Blunders linkTo={linkTo} blunders={form.blunders} />
        </Card>
      )}
    </>
  );
}

/** A bot in one tournament: the cards of its page in an arena, without the ladder. Several versions may have played. */
export const entrantPage = (name: string, versions: EntrantData[], report: Tournament, linkTo: LinkTo): Page => ({
  title: name,
  body: (
    <div class="stack">
      {versions.map((version) => (
        <Entrant {...version} report={report} linkTo={linkTo} />
      ))}
    </div>
  ),
});

/** One file serves every game, and one every list of games. The script draws the one that the address names. */
export const scriptedPage = (id: "game" | "games", title: string): Page => ({
  title,
  body: (
    <>
      {id === "game" && <h1 class="unseen">{title}</h1>}
      <div id={id}>
        <noscript>
          <Empty>A script draws this page. The transcripts, below, need none.</Empty>
        </noscript>
      </div>
    </>
  ),
});
