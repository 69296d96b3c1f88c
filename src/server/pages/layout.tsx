import type { Child } from "hono/jsx";
import { botPath, type Linked } from "../views/paths.js";
import { assetPath } from "./assets.js";
import { Document } from "./document.js";
import type { PageHead } from "./site.js";

const SECTIONS = [
  ["/", "Leaderboard"],
  ["/tournaments", "Tournaments"],
  ["/games", "Games"],
  ["/bots", "Bots"],
  ["/play", "Play"],
  ["/analysis", "Analyse"],
  ["/write-a-bot", "Write a bot"],
];

export interface LayoutProps extends PageHead {
  path: string;
  /** Who is signed in: a bot's owner, or with no `bot` the admin. */
  user: { bot?: string | undefined } | undefined;
  children: Child;
}

function Account({ user, linkTo }: Linked & Pick<LayoutProps, "user">) {
  if (!user) return <a href={linkTo("/sign-in")}>Sign in</a>;
  return (
    <>
      <a class="user" href={linkTo(user.bot ? botPath(user.bot) : "/admin")}>
        {user.bot ?? "Admin"}
      </a>
      <form method="post" action={linkTo("/sign-out")}>
        <button type="submit" class="link">
          Sign out
        </button>
      </form>
    </>
  );
}

export const Layout = ({ title, script, path, user, children, linkTo }: Linked & LayoutProps) => (
  <Document title={title} scripts={script ? ["site.ts", script] : ["site.ts"]} linkTo={linkTo}>
    <header class="masthead">
      <a class="skip" href="#main">
        Skip to the content
      </a>
      <a class="brand" href={linkTo("/")}>
        <img src={linkTo(assetPath("icon.svg"))} alt="" width="28" height="28" />
        c4arena
      </a>
      <nav aria-label="Sections">
        {SECTIONS.map(([href, name]) => (
          <a href={linkTo(href)} aria-current={href === `/${path.split("/")[1]}` ? "page" : undefined}>
            {name}
          </a>
        ))}
      </nav>
      <div class="account">
        <Account linkTo={linkTo} user={user} />
        <a class="button primary" href={linkTo("/submit")}>
          Submit a bot
        </a>
      </div>
    </header>
    <main id="main">{children}</main>
    <footer>
      <a href={linkTo("/reference")}>API reference</a>
      <a href={linkTo("/openapi.json")}>OpenAPI document</a>
    </footer>
  </Document>
);
