import { createContext } from "hono/jsx";
import type { Problem } from "../../../protocol/api.js";

/** What a posted form has to tell the page that follows it. */
export interface Outcome {
  notice?: string | undefined;
  warnings?: string[] | undefined;
  problem?: Problem | undefined;
  /** The form's fields as a query string, if the page is to show them again. */
  fields?: string | undefined;
  /** A bot's new token. Unless the admin asked for it, the browser is signed in with it. */
  token?: string | undefined;
  /** Whatever else the next page shows, such as invitation codes. It must be JSON. */
  data?: unknown;
  /** Anyone who has the next page's address may see this. */
  shared?: boolean | undefined;
}

/** What the parts of a page know of the request that it answers. A page that is drawn to a file has none. */
export interface Drawing {
  /** The page's own path and query, which its forms lead back to. */
  address: string;
  /** What the page has to say under its heading. */
  outcome: Outcome;
  /** Where the form that led here was posted. */
  action: string | undefined;
  /** Each field that has been drawn adds its label here, by its name. */
  labels: Map<string, string>;
  /** Set once a form that posts has been drawn. */
  posts?: boolean;
}

export const DrawingContext = createContext<Drawing | undefined>(undefined);
