import { createParser } from "eventsource-parser";
import type * as api from "../../protocol/api.js";
import type { ArenaEvent, EventQuery } from "../../protocol/events.js";
import type { Invitation, InvitationList, InvitationRequest } from "../../protocol/invitations.js";
import type { GameRecord } from "../../protocol/record.js";
import type { Leaderboard, Tournament } from "../../protocol/results.js";
import { type Call, type ClientOptions, send, textOf } from "./transport.js";

interface Page {
  cursor?: string | null | undefined;
  limit?: number | undefined;
}

const FIRST_POLL_MS = 50;
const LONGEST_POLL_MS = 500;

const bot = (name: string): string => `/bots/${encodeURIComponent(name)}`;
const tournament = (id: string): string => `/tournaments/${encodeURIComponent(id)}`;
const entry = (id: string, name: string): string => `${tournament(id)}/entries/${encodeURIComponent(name)}`;

/**
 * An arena's API. A refusal is thrown as an `ApiError` that holds the problem document.
 *
 * @example
 * const arena = new ArenaClient({ server: "http://127.0.0.1:4000" });
 * const { standings } = await arena.leaderboard("7x6");
 */
export class ArenaClient {
  constructor(private readonly options: ClientOptions) {}

  arena(): Promise<api.ArenaInfo> {
    return this.json("/arena");
  }

  changeArena(body: api.ArenaChange): Promise<api.ArenaInfo> {
    return this.json("/arena", { method: "PATCH", body });
  }

  invite(body: InvitationRequest): Promise<InvitationList> {
    return this.json("/invitations", { method: "POST", body });
  }

  invitations(): Promise<InvitationList> {
    return this.json("/invitations");
  }

  revokeInvitation(code: string): Promise<Invitation> {
    return this.json(`/invitations/${encodeURIComponent(code)}`, { method: "DELETE" });
  }

  submit(body: api.Submission): Promise<api.Submitted> {
    return this.json("/bots", { method: "POST", body });
  }

  bots(page: Page = {}): Promise<api.BotPage> {
    return this.json("/bots", { query: { ...page } });
  }

  bot(name: string): Promise<api.Bot> {
    return this.json(bot(name));
  }

  changeBot(name: string, body: api.BotChange): Promise<api.Bot> {
    return this.json(bot(name), { method: "PATCH", body });
  }

  retire(name: string): Promise<api.Bot> {
    return this.json(bot(name), { method: "DELETE" });
  }

  rotateToken(name: string): Promise<{ token: string }> {
    return this.json(`${bot(name)}/token`, { method: "POST" });
  }

  forfeits(name: string, page: Page = {}): Promise<api.ForfeitPage> {
    return this.json(`${bot(name)}/forfeits`, { query: { ...page } });
  }

  startTournament(body: api.TournamentRequest): Promise<api.TournamentState> {
    return this.json("/tournaments", { method: "POST", body });
  }

  tournaments(page: Page = {}): Promise<api.TournamentPage> {
    return this.json("/tournaments", { query: { ...page } });
  }

  tournament(id: string): Promise<Tournament> {
    return this.json(tournament(id));
  }

  /** Resolves when the tournament is no longer scheduled or running. `onProgress` sees each state on the way. */
  async waitForTournament(id: string, onProgress?: (state: Tournament) => void): Promise<Tournament> {
    for (let pauseMs = FIRST_POLL_MS; ; pauseMs = Math.min(1.5 * pauseMs, LONGEST_POLL_MS)) {
      const state = await this.tournament(id);
      if (state.status !== "running" && state.status !== "scheduled") return state;
      onProgress?.(state);
      await new Promise((resolve) => setTimeout(resolve, pauseMs));
    }
  }

  cancelTournament(id: string): Promise<api.TournamentState> {
    return this.json(tournament(id), { method: "DELETE" });
  }

  resumeTournament(id: string, query: api.ResumeQuery = {}): Promise<api.TournamentState> {
    return this.json(`${tournament(id)}/resume`, { method: "POST", query });
  }

  startTournamentNow(id: string): Promise<api.TournamentState> {
    return this.json(`${tournament(id)}/start`, { method: "POST" });
  }

  enter(id: string, name: string): Promise<api.TournamentState> {
    return this.json(entry(id, name), { method: "PUT" });
  }

  withdraw(id: string, name: string): Promise<api.TournamentState> {
    return this.json(entry(id, name), { method: "DELETE" });
  }

  repoint(id: string, name: string, body: api.EntryChange = {}): Promise<api.TournamentState> {
    return this.json(entry(id, name), { method: "PATCH", body });
  }

  /** The text of `standings.csv` or, for the admin, of `grades.csv`. */
  async table(id: string, name: "standings" | "grades"): Promise<string> {
    const response = await send(this.options, `${tournament(id)}/${name}.csv`);
    // A spreadsheet needs the byte order mark, which `text()` would drop.
    return new TextDecoder("utf-8", { ignoreBOM: true }).decode(await response.arrayBuffer());
  }

  leaderboard(rules?: string): Promise<Leaderboard> {
    return this.json("/leaderboard", { query: { rules } });
  }

  games(query: api.GameQuery & Page = {}): Promise<api.GamePage> {
    return this.json("/games", { query: { ...query } });
  }

  game(id: string): Promise<GameRecord> {
    return this.json(`/games/${encodeURIComponent(id)}`);
  }

  /** The `log` of each reply in a game: an owner gets that of its own bot, and the admin both. */
  gameLogs(id: string): Promise<api.GameLogs> {
    return this.json(`/games/${encodeURIComponent(id)}/logs`);
  }

  /** A download's text, piece by piece. */
  async transcripts(query: Partial<api.TranscriptQuery> = {}): Promise<AsyncGenerator<string>> {
    return textOf(await send(this.options, "/transcripts", { query }));
  }

  /** Resolves once the stream is open. It goes on until the loop over it is left or `signal` aborts. */
  async events(query: EventQuery = {}, signal?: AbortSignal): Promise<AsyncGenerator<ArenaEvent>> {
    return eventsIn(textOf(await send(this.options, "/events", { query, signal }), signal));
  }

  private async json<Answer>(path: string, call?: Call): Promise<Answer> {
    return (await send(this.options, path, call)).json() as Promise<Answer>;
  }
}

async function* eventsIn(text: AsyncIterable<string>): AsyncGenerator<ArenaEvent> {
  const events: ArenaEvent[] = [];
  const parser = createParser({ onEvent: ({ data }) => events.push(JSON.parse(data)) });
  for await (const piece of text) {
    parser.feed(piece);
    yield* events.splice(0);
  }
}
