import { z } from "zod";
import { ARENA_LIMITS } from "./arena-limits.js";
import { cellLineSchema } from "./prose.js";

export const invitationRequestSchema = z
  .strictObject({
    labels: z
      .array(cellLineSchema.min(1, "must not be empty"))
      .min(1, "must name somebody")
      .max(ARENA_LIMITS.invitations, `must be at most ${ARENA_LIMITS.invitations}`)
      .describe(
        "Who is invited. A label that has an invitation already keeps its code, unless its row shows that it is a namesake from another list.",
      ),
    columns: z.array(z.string()).optional().describe("The class list's headings, which grades.csv then has too."),
    rows: z.array(z.array(z.string())).optional().describe("With `columns`: the class list's row for each label."),
  })
  .refine(({ labels, columns, rows }) => (columns ? rows?.length === labels.length : !rows), {
    path: ["rows"],
    error: "must come with columns, and have one row for each label",
  });

export const invitationSchema = z.object({
  label: z.string(),
  code: z.string().describe("It admits one bot."),
  bot: z.string().nullable().describe("The bot that has used it."),
});

export const invitationListSchema = z.object({ invitations: z.array(invitationSchema) });

export type InvitationRequest = z.infer<typeof invitationRequestSchema>;
export type Invitation = z.infer<typeof invitationSchema>;
export type InvitationList = z.infer<typeof invitationListSchema>;
