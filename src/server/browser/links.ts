import { type LinkTo, withQuery } from "../views/paths.js";

/** How this page's scripts make links. An exported site's script puts its own here before it starts them. */
export const links: { to: LinkTo } = { to: withQuery };
