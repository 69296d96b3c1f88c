import type { Child } from "hono/jsx";
import { botPath, type Linked } from "../views/paths.js";
import { assetPath } from "./assets.js";
import { Document } from "./document.js";
import { PostForm } from "./fields.js";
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
  /** The arena's title, if it has one. */
  site?: string | undefined;
  /** Who is signed in: the owner of these bots, or with none the admin. */
  user: { bots: string[] } | undefined;
  children: Child;
}

function Account({ user, linkTo }: Linked & Pick<LayoutProps, "user">) {
  if (!user) return <a href={linkTo("/sign-in")}>Sign in</a>;
  const [first, ...others] = user.bots;
  return (
    <>
      <a class="user" href={linkTo(first ? botPath(first) : "/admin")}>
        {first ?? "Admin"}
      </a>
      {others.length > 0 && (
        <details class="menu">
          <summary class="button small">
            +{others.length}
            <span class="unseen"> more of your bots</span>
          </summary>
          <div>
            {others.map((name) => (
              <a href={linkTo(botPath(name))}>{name}</a>
            ))}
          </div>
        </details>
      )}
      <PostForm action={linkTo("/sign-out")} repeatable>
        <button type="submit" class="link">
          Sign out
        </button>
      </PostForm>
    </>
  );
}

export const Layout = (props: Linked & LayoutProps) => (props.bare ? <Bare {...props} /> : <Framed {...props} />);

const Bare = ({ title, script, children, linkTo }: Linked & LayoutProps) => (
  <Document title={title} scripts={script ? [script] : []} linkTo={linkTo}>
    <main>{children}</main>
  </Document>
);

const Framed = ({ title, script, path, site, user, children, linkTo }: Linked & LayoutProps) => (
  <Document title={title} site={site} scripts={script ? ["site.ts", script] : ["site.ts"]} linkTo={linkTo}>
    <header class="masthead">
      <a class="skip" href="#main">
        Skip to the content
      </a>
      <a class="brand" href={linkTo("/")}>
        <img src={linkTo(assetPath("icon.svg"))} alt="" width="28" height="28" />
        <span dir="auto">{site ?? "c4arena"}</span>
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
