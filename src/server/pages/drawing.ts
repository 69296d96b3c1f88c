import { createContext } from "hono/jsx";
import type { Outcome, Receipt } from "./receipts.js";

/** What the parts of a page know of the request that it answers. A page that is drawn to a file has none. */
export interface Drawing {
  /** The page's own path and query, which its forms lead back to. */
  address: string;
  /** What the page has to say under its heading. */
  outcome: Outcome;
  /** Where the form that led here was posted. */
  action: Receipt["action"] | undefined;
  /** Each field that has been drawn adds its label here, by its name. */
  labels: Map<string, string>;
  /** Set once a form that posts has been drawn. */
  posts?: boolean;
}

export const DrawingContext = createContext<Drawing | undefined>(undefined);
