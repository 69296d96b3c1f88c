import * as api from "./api.js";
import { cellSchema, colourSchema } from "./bot.js";
import {
  arenaEventSchema,
  moveEventSchema,
  resultEventSchema,
  standingsEventSchema,
  tournamentEventSchema,
} from "./events.js";
import { evidenceSchema } from "./evidence.js";
import { invitationListSchema, invitationRequestSchema, invitationSchema } from "./invitations.js";
import { openingSchema } from "./plan.js";
import { clockSchema, gameRecordSchema, moveRecordSchema } from "./record.js";
import * as results from "./results.js";
import { matchSchema, roundSchema } from "./rounds.js";

/** The names that the API's schemas have in `/openapi.json`, and so in the clients that are generated from it. */
export const NAMED_SCHEMAS = {
  Arena: api.arenaSchema,
  ArenaChange: api.arenaChangeSchema,
  ArenaEvent: arenaEventSchema,
  Bot: api.botSchema,
  BotChange: api.botChangeSchema,
  BotPage: api.botPageSchema,
  BotStatus: results.botStatusSchema,
  BotVersion: results.versionSchema,
  Cell: cellSchema,
  Clock: clockSchema,
  Colour: colourSchema,
  EntryChange: api.entryChangeSchema,
  Evidence: evidenceSchema,
  Forfeit: api.forfeitSchema,
  ForfeitPage: api.forfeitPageSchema,
  GameLogs: api.gameLogSchema,
  GamePage: api.gamePageSchema,
  GameRecord: gameRecordSchema,
  Invitation: invitationSchema,
  InvitationList: invitationListSchema,
  InvitationRequest: invitationRequestSchema,
  Leaderboard: results.leaderboardSchema,
  LeaderboardRow: results.leaderboardRowSchema,
  Match: matchSchema,
  MoveEvent: moveEventSchema,
  MoveRecord: moveRecordSchema,
  Opening: openingSchema,
  Problem: api.problemSchema,
  ResultEvent: resultEventSchema,
  Standing: results.tournamentStandingSchema,
  StandingsEvent: standingsEventSchema,
  Submission: api.submissionSchema,
  Submitted: api.submittedSchema,
  Table: api.tableSchema,
  Token: api.tokenSchema,
  Tournament: results.tournamentSchema,
  TournamentEvent: tournamentEventSchema,
  TournamentPage: api.tournamentPageSchema,
  TournamentRequest: api.tournamentRequestSchema,
  TournamentRound: roundSchema,
  TournamentState: api.tournamentStateSchema,
  TournamentStatus: results.tournamentStatusSchema,
  TournamentSummary: results.tournamentSummarySchema,
  Transcripts: api.transcriptsSchema,
};
