import { raw } from "hono/html";
import type { Child } from "hono/jsx";
import { botPath, withQuery } from "../views/paths.js";
import { assetPath } from "./assets.js";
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

export const signInPath = (next: string): string => withQuery("/sign-in", { next });

export interface LayoutProps extends PageHead {
  path: string;
  /** Who is signed in: a bot's owner, or with no `bot` the admin. */
  user: { bot?: string | undefined } | undefined;
  children: Child;
}

function Account({ user }: Pick<LayoutProps, "user">) {
  if (!user) return <a href="/sign-in">Sign in</a>;
  return (
    <>
      <a class="user" href={user.bot ? botPath(user.bot) : "/admin"}>
        {user.bot ?? "Admin"}
      </a>
      <form method="post" action="/sign-out">
        <button type="submit" class="link">
          Sign out
        </button>
      </form>
    </>
  );
}

export const Layout = ({ title, script, path, user, children }: LayoutProps) => (
  <>
    {raw("<!doctype html>")}
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta name="color-scheme" content="light dark" />
        <title>{`${title} · c4arena`}</title>
        <link rel="icon" href={assetPath("icon.svg")} />
        <link rel="stylesheet" href={assetPath("styles/site.css")} />
        <script type="module" src={assetPath("site.ts")} />
        {script && <script type="module" src={assetPath(script)} />}
      </head>
      <body>
        <header class="masthead">
          <a class="skip" href="#main">
            Skip to the content
          </a>
          <a class="brand" href="/">
            <img src={assetPath("icon.svg")} alt="" width="28" height="28" />
            c4arena
          </a>
          <nav aria-label="Sections">
            {SECTIONS.map(([href, name]) => (
              <a href={href} aria-current={href === `/${path.split("/")[1]}` ? "page" : undefined}>
                {name}
              </a>
            ))}
          </nav>
          <div class="account">
            <Account user={user} />
            <a class="button primary" href="/submit">
              Submit a bot
            </a>
          </div>
        </header>
        <main id="main">{children}</main>
        <footer>
          <a href="/reference">API reference</a>
          <a href="/openapi.json">OpenAPI document</a>
        </footer>
      </body>
    </html>
  </>
);
