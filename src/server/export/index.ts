import { DEFAULT_EXPORT_ANALYSIS_MS, MAX_DURATION_MS } from "../../../protocol/limits.js";
import { UsageError } from "../../support/errors.js";
import type { ExportedSite, ExportOptions } from "./options.js";

/**
 * Writes a tournament's pages, replays, show and transcripts as static files.
 *
 * @example
 * const { index } = await exportSite({ folder: "week-1", out: "site" });
 */
export async function exportSite(options: ExportOptions): Promise<ExportedSite> {
  const { out, analysisMs = DEFAULT_EXPORT_ANALYSIS_MS } = options;
  if (typeof out !== "string" || out === "") throw new UsageError("Name a folder for the site.");
  if (!Number.isInteger(analysisMs) || analysisMs < 0 || analysisMs > MAX_DURATION_MS)
    throw new UsageError(`analysisMs is a whole number from 0 to ${MAX_DURATION_MS}.`);
  // The pages are loaded only now, since most users of the library never need them.
  return (await import("./write-site.js")).writeSite({ ...options, analysisMs });
}
