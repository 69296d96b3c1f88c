import { raw } from "hono/html";
import type { Child } from "hono/jsx";
import type { Linked } from "../views/paths.js";
import { type Asset, assetPath } from "./assets.js";

/** An exported site has no server to send this as a header. Not every browser counts `file:` as the page's own origin. */
const EXPORTED_POLICY = "default-src 'self' file:; connect-src 'none'; base-uri 'none'";

/** What is around every page. Its scripts are no modules, since a browser refuses those on a page from a file. */
export const Document = ({
  title,
  site = "c4arena",
  scripts,
  linkTo,
  children,
}: Linked & { title: string; site?: string | undefined; scripts: Asset[]; children: Child }) => (
  <>
    {raw("<!doctype html>")}
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta name="color-scheme" content="light dark" />
        {linkTo.exported && <meta http-equiv="Content-Security-Policy" content={EXPORTED_POLICY} />}
        <title>{`${title} · ${site}`}</title>
        <link rel="icon" href={linkTo(assetPath("icon.svg"))} />
        <link rel="stylesheet" href={linkTo(assetPath("styles/site.css"))} />
        {scripts.map((script) => (
          <script defer src={linkTo(assetPath(script))} />
        ))}
      </head>
      <body>{children}</body>
    </html>
  </>
);
