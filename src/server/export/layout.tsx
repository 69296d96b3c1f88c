import type { TournamentSummary } from "../../../protocol/results.js";
import { assetPath } from "../pages/assets.js";
import { Document } from "../pages/document.js";
import type { Page } from "../pages/site.js";
import { STANDINGS_FILE, TRANSCRIPTS_FILE } from "../views/exported.js";
import { type LinkTo, showPath, tournamentPath } from "../views/paths.js";

/** A whole page of an exported site. It has one script of its own, in place of those that need an arena. */
export function exportedHtml(
  file: string,
  { title, body, bare }: Page,
  { id, name }: TournamentSummary,
  linkTo: LinkTo,
): string {
  const sections = [
    [linkTo(tournamentPath(id)), "Results"],
    [linkTo("/games"), "Games"],
    [linkTo(showPath(id)), "The show"],
  ];
  return String(
    <Document title={title} scripts={["site.ts", "exported.tsx"]} linkTo={linkTo}>
      {!bare && (
        <header class="masthead exported">
          <a class="skip" href="#main">
            Skip to the content
          </a>
          <a class="brand" href={linkTo(tournamentPath(id))}>
            <img src={linkTo(assetPath("icon.svg"))} alt="" width="28" height="28" />
            <bdi>{name}</bdi>
          </a>
          <nav aria-label="Sections">
            {sections.map(([href, section]) => (
              <a href={href} aria-current={href === file ? "page" : undefined}>
                {section}
              </a>
            ))}
          </nav>
        </header>
      )}
      <main id="main">{body}</main>
      {!bare && (
        <footer>
          <a href={TRANSCRIPTS_FILE} download>
            Transcripts
          </a>
          <a href={STANDINGS_FILE} download>
            Standings as CSV
          </a>
        </footer>
      )}
    </Document>,
  );
}
