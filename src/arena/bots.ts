import type { Bot, BotChange, Submission, Submitted } from "../../protocol/api.js";
import { ARENA_LIMITS } from "../../protocol/arena-limits.js";
import { DEFAULT_RULES, parseRules } from "../game/rules.js";
import { parseEndpoint, readEndpoint } from "../players/endpoints/index.js";
import { isSocketAddress } from "../players/endpoints/socket.js";
import type { Leaderboards } from "../results/leaderboards.js";
import type { BotFields, StoredBot } from "../store/bots.js";
import { givenFields } from "../support/given-fields.js";
import { oneAtATime } from "../support/one-at-a-time.js";
import { quote } from "../support/quote.js";
import { type Caller, demand, hashOf, mayManage, newToken } from "./access.js";
import { checkRoomForBot, checkRoomForRules } from "./bot-room.js";
import type { BotViews } from "./bot-views.js";
import type { Context } from "./context.js";
import type { Entries } from "./entries.js";
import type { Invitations } from "./invitations.js";
import { Refusal } from "./refusal.js";
import type { RosterBot } from "./roster.js";
import { sanctionsAfter } from "./sanctions.js";
import { placeOf, tryOut } from "./tryout.js";
import { freeUnusedNames } from "./unused-names.js";
import { warningsOf } from "./warnings.js";

const canonical = (rules: string[]): string[] => [...new Set(rules.map((text) => parseRules(text).name))];

/** Submitting, changing and retiring bots. */
export class Bots {
  private readonly inTurn = oneAtATime();

  constructor(
    private readonly context: Context,
    private readonly views: BotViews,
    private readonly leaderboards: Leaderboards,
    private readonly invitations: Invitations,
    private readonly entries: Entries,
  ) {}

  /** If `left` aborts, nothing is stored: its token would reach nobody, and the name would be lost. */
  async submit(caller: Caller, submission: Submission, left: AbortSignal, from?: string): Promise<Submitted> {
    const { roster, store, settings, log } = this.context;
    const { name, concurrency = 1, secret = null, gamesPerDay = null, challenges = true } = submission;
    const client = caller.role === "admin" ? null : (from ?? null);
    const rules = canonical(submission.rules ?? [DEFAULT_RULES]);
    await freeUnusedNames(this.context);
    const invitation = await this.invitations.admit(caller, submission.invitation);
    const fields = {
      unproven: 1 as const,
      ...(await placeOf(caller, submission.url ?? null)),
      rules,
      concurrency,
      secret,
      gamesPerDay,
      challenges,
      client,
      author: submission.author || null,
      description: submission.description || null,
      invitation: invitation?.code,
      label: invitation?.label,
    };
    const check = (): void => {
      if (left.aborted) throw new Refusal(400, "The submitter left before the answer.");
      if (invitation) this.invitations.checkUnused(invitation);
      if (roster.find(name)) throw new Refusal(409, `The name ${quote(name)} is taken. Choose another.`);
      checkRoomForBot(this.context, client);
      this.checkFields(caller, fields);
    };
    check();
    const replyMs = await tryOut(this.context, caller, { name, ...fields }, rules);
    const token = newToken();
    const bot = await this.write(() => store.write.addBot(name, { ...fields, tokenHash: hashOf(token) }), check);
    log.info({ bot: name, rules }, "A bot was submitted.");
    const warnings = warningsOf(bot, replyMs, settings.clock);
    return { bot: { ...this.views.of({ role: "owner", botId: bot.id }, bot), warnings }, token };
  }

  /** `checkWanted` may refuse the change, before its practice request and again just before it is stored. */
  async change(caller: Caller, name: string, change: BotChange, checkWanted?: () => void): Promise<Bot> {
    const { url, paused, disqualified, newVersion, ...others } = change;
    // Even a retired bot can be disqualified.
    const isVerdict = disqualified !== undefined && Object.keys(givenFields(change)).length === 1;
    const current = (): RosterBot => this.managed(caller, name, isVerdict);
    const bot = current();
    if (bot.endpoint?.kind === "house" && (url !== undefined || others.secret))
      throw new Refusal(400, "A house bot has no URL or secret to change.");
    const moved =
      url === null
        ? !isSocketAddress(bot.url)
        : url !== undefined && (caller.role === "admin" || readEndpoint(url, "anyone")?.address !== bot.url);
    const changes: Partial<BotFields> = {
      ...givenFields(others),
      ...(others.author === "" && { author: null }),
      ...(others.description === "" && { description: null }),
      ...(others.rules && { rules: canonical(others.rules) }),
      ...(moved && (await placeOf(caller, url ?? null))),
    };
    const check = (): void => {
      checkWanted?.();
      Object.assign(changes, sanctionsAfter(caller, current(), change));
      this.checkFields(caller, changes, current());
    };
    check();
    const changed = { ...bot, ...changes };
    const reachedAnew = moved || changed.secret !== bot.secret;
    const untried = changed.rules.filter((rules) => reachedAnew || !bot.rules.includes(rules));
    const replyMs = reachedAnew || untried.length > 0 ? await tryOut(this.context, caller, changed, untried) : 0;
    const stored = await this.write(() => this.context.store.write.changeBot(bot.id, changes, newVersion), check);
    if (newVersion) await this.leaderboards.remove(bot.versionId);
    else if (caller.role === "admin" && url !== undefined) await this.entries.follow(stored);
    if (disqualified !== undefined) {
      this.context.log.info({ bot: bot.name, disqualified }, "The admin ruled on a bot.");
      await this.leaderboards.refitAll();
    }
    return { ...this.views.of(caller, stored), warnings: warningsOf(stored, replyMs, this.context.settings.clock) };
  }

  async retire(caller: Caller, name: string): Promise<Bot> {
    const bot = this.context.roster.named(name);
    demand(caller, mayManage(caller, bot), "the bot's owner and the admin");
    const retired = await this.write(() => this.context.store.write.changeBot(bot.id, { state: "retired" }));
    await this.leaderboards.remove(bot.versionId);
    this.context.log.info({ bot: bot.name }, "A bot was retired.");
    return this.views.of(caller, retired);
  }

  async rotateToken(caller: Caller, name: string, checkWanted?: () => void): Promise<{ token: string }> {
    const token = newToken();
    const { id } = this.managed(caller, name);
    await this.write(() => this.context.store.write.changeBot(id, { tokenHash: hashOf(token) }), checkWanted);
    return { token };
  }

  private managed(caller: Caller, name: string, evenIfRetired = false): RosterBot {
    const bot = this.context.roster.named(name);
    demand(caller, mayManage(caller, bot), "the bot's owner and the admin");
    if (bot.state === "retired" && !evenIfRetired)
      throw new Refusal(409, `${quote(bot.name)} is retired. Submit a new bot instead.`);
    return bot;
  }

  private checkFields(caller: Caller, fields: Partial<BotFields>, old?: StoredBot): void {
    const others = this.context.roster.current.filter((bot) => bot.id !== old?.id);
    const { url, rules } = { ...old, ...fields } as BotFields;
    const refusal = rules.map((name) => parseEndpoint(url)?.refuses?.(name)).find(Boolean);
    if (refusal) throw new Refusal(400, `Those rules cannot be entered: ${refusal}.`);
    if (caller.role === "admin") return;
    if (fields.url && others.some((bot) => bot.url === url)) throw new Refusal(409, "Another bot has that URL.");
    if ((fields.concurrency ?? 1) > ARENA_LIMITS.concurrency)
      throw new Refusal(400, `concurrency: must be at most ${ARENA_LIMITS.concurrency}.`);
    checkRoomForRules(this.context, fields, old);
  }

  /** One at a time, each checked again first: much can change during a practice request. */
  private write(store: () => Promise<StoredBot>, check?: () => void): Promise<StoredBot> {
    return this.inTurn(async () => {
      check?.();
      return this.context.roster.put(await store());
    });
  }
}
