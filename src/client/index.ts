export type {
  ArenaChange,
  ArenaInfo,
  Bot,
  BotChange,
  BotPage,
  EntryChange,
  ForfeitPage,
  GamePage,
  GameQuery,
  Problem,
  ResumeQuery,
  Submission,
  Submitted,
  TournamentPage,
  TournamentRequest,
  TournamentState,
  TranscriptQuery,
} from "../../protocol/api.js";
export type { ArenaEvent, EventQuery } from "../../protocol/events.js";
export type { Evidence } from "../../protocol/evidence.js";
export type { Invitation, InvitationList, InvitationRequest } from "../../protocol/invitations.js";
export type { GameRecord } from "../../protocol/record.js";
export type { Leaderboard, Standing, Tournament } from "../../protocol/results.js";
export { ArenaClient } from "./client.js";
export { ApiError, type ClientOptions } from "./transport.js";
