import { type Child, useContext } from "hono/jsx";
import { splitVersion } from "../../../protocol/names.js";
import type { BotStatus, TournamentStatus } from "../../../protocol/results.js";
import type { Window } from "../../results/window.js";
import { count } from "../../support/numbers.js";
import { utcText } from "../views/game-facts.js";
import { botPath, type Linked, type Query } from "../views/paths.js";
import { ago, capitalised } from "../views/words.js";
import { DrawingContext } from "./drawing.js";
import { Notices } from "./notices.js";

/** Under it stands what came of the form that led to the page. */
export const Heading = ({ title, about, children }: { title: Child; about?: Child; children?: Child }) => (
  <>
    <div class="heading">
      <div>
        <h1>{title}</h1>
        {about && <p>{about}</p>}
      </div>
      {children && <div class="actions">{children}</div>}
    </div>
    <Notices />
  </>
);

export const Card = ({ title, aside, children }: { title: string; aside?: Child; children: Child }) => (
  <section class="card">
    <div class="card-head">
      <h2>{title}</h2>
      {aside && <span>{aside}</span>}
    </div>
    {children}
  </section>
);

export const Empty = ({ children }: { children: Child }) => <div class="empty">{children}</div>;

/** The first child is the row of headings. A wide table scrolls sideways, by keyboard too. */
export const Table = (props: { label: string; class?: string; children: Child[] }) => (
  <section class="scroller" aria-label={props.label} tabindex={0}>
    <table class={props.class}>
      <thead>{props.children[0]}</thead>
      <tbody>{props.children.slice(1)}</tbody>
    </table>
  </section>
);

export const Status = ({ status }: { status: BotStatus | TournamentStatus }) => (
  <span class={`status ${status}`}>{capitalised(status)}</span>
);

/** A page that is drawn to a file gives the day, since "2 minutes ago" would not stay true. */
export const When = ({ date }: { date: string }) => (
  <time datetime={date} title={utcText(date)}>
    {useContext(DrawingContext) ? ago(date) : date.slice(0, 10)}
  </time>
);

/** A date and time in the visitor's zone, or without scripts in UTC. */
export const LocalTime = ({ date }: { date: string }) => (
  <local-time>
    <time datetime={date}>{utcText(date)}</time>
  </local-time>
);

type BotLinkProps = Linked & { name: string; version?: number | undefined; rules?: string };

/** `name` may be an old version's, such as `alpha@1`. */
export const BotLink = ({ name, version = 1, rules, linkTo }: BotLinkProps) => (
  <>
    <a class="bot-name" href={linkTo(botPath(splitVersion(name).name), { rules })} dir="auto">
      {name}
    </a>
    {version > 1 && !splitVersion(name).number && <small> v{version}</small>}
  </>
);

type Tab = [name: string, href: string];

export const Tabs = ({ label, tabs, current }: { label: string; tabs: Tab[]; current: string }) => (
  <nav class="tabs" aria-label={label}>
    {tabs.map(([name, href]) => (
      <a href={href} aria-current={name === current ? "true" : undefined}>
        {name}
      </a>
    ))}
  </nav>
);

export function Pager({ noun, shown, href }: { noun: string; shown: Window; href: (page: number) => string }) {
  const { page, from, to, total } = shown;
  if (from === 0 && to === total) return null;
  return (
    <nav class="pager" aria-label={`Pages of ${noun}`}>
      <span>
        {capitalised(noun)} {count(from + 1)}–{count(to)} of {count(total)}
      </span>
      {from > 0 && <a href={href(page - 1)}>Previous</a>}
      {to < total && <a href={href(page + 1)}>Next</a>}
    </nav>
  );
}

/** For a list that is read by cursor, newest first. */
export function Older({ path, query, next, linkTo }: Linked & { path: string; query: Query; next: string | null }) {
  if (!next && !query.cursor) return null;
  return (
    <nav class="pager" aria-label="Pages">
      <span />
      {query.cursor && <a href={linkTo(path, { ...query, cursor: undefined })}>Newest</a>}
      {next && <a href={linkTo(path, { ...query, cursor: next })}>Older</a>}
    </nav>
  );
}

export const Code = ({ id, text }: { id: string; text: string }) => (
  <div class="code">
    <pre id={id}>{text}</pre>
    <button type="button" class="small" data-copy={id}>
      Copy
    </button>
  </div>
);
