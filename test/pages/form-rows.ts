// The forms that forms.test.ts puts through a browser's habits. A new form is one row.
//
// A row is called afresh for each habit with the arena, a new bot (`name`, `token`), and `url()`, which gives an
// address for a further bot. It returns:
//   token     who is signed in, if anyone
//   anyoneMay the form needs no token all the same
//   path      the page with the form
//   fields    what to type, by label; `true` ticks a box
//   button    what to press
//   shows     a text of the page that follows
//   times     how often the form has taken effect, given the tab
//   outdate   makes the open page stale, if anything can; the form must then be refused
import { ADMIN_TOKEN } from "../support/arena.js";
import { startBot } from "../support/bots.js";

const works = (arena, token, name) =>
  arena
    .as(token)
    .bot(name)
    .then(
      ({ url }) => url !== undefined,
      () => false,
    );

/** 1 if the token on the page works, and more than that if it has been replaced since. */
async function tokenTimes(arena, page, name) {
  const [shown] = await page.locator("#token").allInnerTexts();
  return !shown || (await works(arena, shown, name)) ? 1 : 2;
}

const managing = ({ name, token }) => ({ token, path: `/bots/${name}/manage`, shows: "The change is made" });

/** A button that gives a bot's field a value. */
const setting =
  (button, field, value, before, more = {}) =>
  async (given) => {
    const { arena, name } = given;
    if (before) await arena.as(more.token ?? given.token).changeBot(name, before);
    return {
      ...managing(given),
      ...more,
      button,
      times: async () => Number((await arena.admin.bot(name))[field] === value),
    };
  };

/** A tournament that plays on until it is cancelled. */
const endless = ({ arena, name, token }) =>
  arena.as(token).startTournament({ bots: [name, "random"], games: 2000, moveMs: 10_000 });

const invited = (arena, name, invitation) =>
  arena.anyone.submit({ name, invitation }).then(
    () => 1,
    () => 0,
  );

/** An open tournament that is an hour away. */
const scheduled = ({ arena }, bots) =>
  arena.admin.startTournament({ bots, open: true, startAt: new Date(Date.now() + 3_600_000).toISOString() });

const isEntered = async ({ arena, name }, id) =>
  (await arena.anyone.tournament(id)).entries.some((entry) => entry.name === name);

const codesOf = async ({ arena, name }) =>
  (await arena.admin.invitations()).invitations.filter(({ label }) => label === name).length;

/** A button that takes a tournament to the status that its page then shows. */
const steering = (button, shows, prepare) => async (given) => {
  const { arena, token } = given;
  const { id } = await endless(given);
  await prepare?.(arena.as(token), id);
  return {
    token,
    path: `/tournaments/${id}`,
    button,
    shows,
    times: async () => Number((await arena.anyone.tournament(id)).status === shows.toLowerCase()),
  };
};

export const FORMS = {
  "Submit a bot": ({ arena, name, url }) => ({
    path: "/submit",
    fields: { Name: `${name}-b`, URL: url() },
    button: "Test and submit",
    shows: "Keep it like a password",
    times: (page) =>
      arena.admin.bot(`${name}-b`).then(
        () => tokenTimes(arena, page, `${name}-b`),
        () => 0,
      ),
    outdate: () => arena.admin.submit({ name: `${name}-b` }),
  }),
  "Sign in": ({ name, token }) => ({
    path: `/sign-in?next=/bots/${name}/manage`,
    fields: { Token: token },
    button: "Sign in",
    shows: `Manage ${name}`,
    times: async (page) => Number((await page.context().cookies()).some(({ value }) => value.includes(token))),
  }),
  "Sign out": ({ token }) => ({
    token,
    anyoneMay: true,
    path: "/bots",
    button: "Sign out",
    shows: "Sign in",
    times: async (page) => Number(!(await page.context().cookies()).some(({ value }) => value.includes(token))),
  }),
  Settings: (given) => ({
    ...managing(given),
    fields: { "Games at once": "3" },
    button: "Save",
    times: async () => Number((await given.arena.admin.bot(given.name)).concurrency === 3),
    outdate: () => given.arena.admin.changeBot(given.name, { url: given.url() }),
  }),
  "New version": (given) => ({
    ...managing(given),
    fields: { "Its own address, if it has one": given.url() },
    button: /^Start version/,
    times: async () => (await given.arena.admin.bot(given.name)).version - 1,
    outdate: () => given.arena.admin.changeBot(given.name, { newVersion: true }),
  }),
  "Replace the token": ({ arena, name, token }) => ({
    ...managing({ name, token }),
    button: "Replace the token",
    shows: "Keep it like a password",
    times: async (page) => ((await works(arena, token, name)) ? 0 : tokenTimes(arena, page, name)),
  }),
  Pause: setting("Pause", "status", "paused"),
  Resume: setting("Resume", "status", "online", { paused: true }),
  Retire: setting("Retire", "status", "retired"),
  Disqualify: setting("Disqualify", "disqualified", true, undefined, { token: ADMIN_TOKEN }),
  Requalify: setting("Count its games again", "disqualified", false, { disqualified: true }, { token: ADMIN_TOKEN }),
  "Invitation code": async ({ arena, name }) => {
    await arena.admin.changeArena({ invitation: "old" });
    let tries = 0;
    return {
      token: ADMIN_TOKEN,
      path: "/admin",
      fields: { "New invitation code": name },
      button: "Save",
      shows: "The code is saved",
      times: () => invited(arena, `${name}-${tries++}`, name),
      outdate: () => arena.admin.changeArena({ invitation: "other" }),
    };
  },
  "Open to all": async ({ arena }) => {
    await arena.admin.changeArena({ invitation: "old" });
    return {
      token: ADMIN_TOKEN,
      path: "/admin",
      button: "Open to all",
      shows: "Anyone can submit a bot now",
      times: async () => Number(!(await arena.anyone.arena()).invitationRequired),
      outdate: () => arena.admin.changeArena({ invitation: "other" }),
    };
  },
  "New tournament": async ({ arena, name, token }) => {
    const started = async () => (await arena.anyone.tournaments()).tournaments.length;
    const before = await started();
    return {
      token,
      path: "/tournaments/new",
      fields: { random: true, "Games per pairing": "2" },
      button: "Start the tournament",
      shows: "Its games",
      times: async () => (await started()) - before,
      outdate: () => arena.admin.changeBot(name, { paused: true }),
    };
  },
  "Cancel a tournament": steering("Cancel", "Cancelled"),
  "Resume a tournament": steering("Resume", "Running", (owner, id) => owner.cancelTournament(id)),
  "Enter a tournament": async (given) => {
    const { id } = await scheduled(given, []);
    return {
      token: given.token,
      path: `/tournaments/${id}`,
      button: `Enter ${given.name}`,
      shows: "is entered",
      times: async () => Number(await isEntered(given, id)),
    };
  },
  "Withdraw from a tournament": async (given) => {
    const { id } = await scheduled(given, [given.name]);
    return {
      token: given.token,
      path: `/tournaments/${id}`,
      button: `Withdraw ${given.name}`,
      shows: "is withdrawn",
      times: async () => Number(!(await isEntered(given, id))),
    };
  },
  "Start a tournament now": async (given) => {
    const { id } = await scheduled(given, [given.name, "random"]);
    return {
      token: ADMIN_TOKEN,
      path: `/tournaments/${id}`,
      button: "Start now",
      shows: "Download the standings",
      times: async () => Number((await given.arena.anyone.tournament(id)).status !== "scheduled"),
    };
  },
  "Enter a bot as the admin": async (given) => {
    const { id } = await scheduled(given, []);
    return {
      token: ADMIN_TOKEN,
      path: `/tournaments/${id}`,
      fields: { Bot: given.name },
      button: "Enter it",
      shows: "is entered",
      times: async () => Number(await isEntered(given, id)),
    };
  },
  "Repoint an entry": async (given) => {
    const { arena, name, url } = given;
    const { id } = await endless(given);
    await arena.admin.cancelTournament(id);
    const repointedAt = async () => (await arena.anyone.tournament(id)).entries[0].repointedAt;
    const seen = new Set([undefined]);
    return {
      token: ADMIN_TOKEN,
      path: `/tournaments/${id}`,
      fields: { "New URL": url() },
      button: "Repoint",
      shows: "plays at that address",
      times: async () => seen.add(await repointedAt()).size - 1,
      outdate: () => arena.admin.repoint(id, name, { url: url() }),
    };
  },
  "Finish with forfeits": async ({ arena, name }) => {
    const gone = await startBot();
    await arena.admin.changeBot(name, { url: gone.url });
    gone.stop();
    const { id } = await arena.admin.startTournament({ bots: [name, "random"], games: 2, wakeMs: 100 });
    await arena.admin.waitForTournament(id);
    return {
      token: ADMIN_TOKEN,
      path: `/tournaments/${id}`,
      button: "Finish with forfeits",
      shows: "Download the standings",
      times: async () => Number((await arena.anyone.tournament(id)).onDown === "forfeit"),
    };
  },
  "Revoke a code": async (given) => {
    await given.arena.admin.invite({ labels: [given.name] });
    return {
      token: ADMIN_TOKEN,
      path: "/admin",
      button: "Revoke",
      shows: "is revoked",
      times: async () => 1 - (await codesOf(given)),
    };
  },
  "Invite a class": (given) => ({
    token: ADMIN_TOKEN,
    path: "/admin",
    fields: { "Class list": given.name },
    button: "Make the codes",
    shows: "1 code to hand out",
    times: () => codesOf(given),
  }),
  "Title and welcome": ({ arena, name }) => ({
    token: ADMIN_TOKEN,
    path: "/admin",
    fields: { Title: name, Welcome: `Hello, ${name}.` },
    button: "Save the words",
    shows: "are saved",
    times: async () => Number((await arena.anyone.arena()).title === name),
    outdate: () => arena.admin.changeArena({ welcome: `Not ${name}` }),
  }),
  "Analyse a game": () => ({
    path: "/analysis",
    fields: { Transcript: "1212121" },
    button: "Replay and analyse",
    shows: "Red won with a line",
    times: async (page) => Number(page.url().includes("1212121")),
  }),
};
