import type { ArenaInfo } from "../../../protocol/api.js";
import type { TournamentSummary } from "../../../protocol/results.js";
import { type Linked, tournamentPath } from "../views/paths.js";
import { LocalTime } from "./parts.js";

export type GreetingProps = Pick<ArenaInfo, "title" | "welcome"> & { upcoming: TournamentSummary[] };

/** The host's words, and the contests that lie ahead. */
export const Greeting = ({ title, welcome, upcoming, linkTo }: Linked & GreetingProps) =>
  !welcome && upcoming.length === 0 ? null : (
    <section class="card greeting" aria-label="Welcome">
      {title && <h2 dir="auto">{title}</h2>}
      {welcome && (
        <p class="prose" dir="auto">
          {welcome}
        </p>
      )}
      {upcoming.map(({ id, name, open, startAt = "" }) => (
        <p>
          <a href={linkTo(tournamentPath(id))}>{name}</a> starts on <LocalTime date={startAt} />.
          {open && " You can enter until then."}
        </p>
      ))}
    </section>
  );
