import type { Invitation } from "../../../protocol/invitations.js";
import { csvText } from "../../notation/csv.js";

/** Invitations as CSV, to hand out by mail merge or on paper. */
export const invitationsText = (invitations: Invitation[]): string =>
  csvText([["label", "code", "bot"], ...invitations.map(({ label, code, bot }) => [label, code, bot])]);
