import { invitationListSchema, invitationRequestSchema, invitationSchema } from "../../../protocol/invitations.js";
import type { Arena } from "../../arena/arena.js";
import type { AddRoute } from "./route.js";

export function invitationRoutes(route: AddRoute, { invitations }: Arena): void {
  route(
    "POST /invitations",
    {
      id: "invite",
      summary: "Make a single-use code for each label",
      description: "For the admin. From then on, submissions need a code.",
      token: "needed",
      body: invitationRequestSchema,
      reply: [invitationListSchema, "The invitations, in the order of the labels."],
      status: 201,
    },
    ({ caller, body }) => invitations.add(caller, body),
  );
  route(
    "GET /invitations",
    {
      id: "listInvitations",
      summary: "List the invitations, with the bots that have used them",
      token: "needed",
      reply: [invitationListSchema, "All invitations, oldest first."],
    },
    ({ caller }) => invitations.list(caller),
  );
  route(
    "DELETE /invitations/{code}",
    {
      id: "revokeInvitation",
      summary: "Revoke an invitation",
      description: "A bot that has used it stays. Inviting its label again gives a new code.",
      token: "needed",
      reply: [invitationSchema, "The invitation as it was."],
    },
    ({ caller, key }) => invitations.revoke(caller, key),
  );
}
