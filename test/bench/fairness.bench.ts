// `npm run bench -- fairness [CASE…] [--seconds 15] [--scale 1]`: one greedy client against a default arena, which
// only allows bots on loopback. Without a case it runs them all. Linux only.
import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { CASES } from "./fairness-cases.js";
import { clientAt, makeCertificate, serveBots } from "./fairness-clients.js";
import { memoryMb, newFolder, startInstantBots, startServe, whole } from "./processes.js";

const TARGET = { share: 0.5, adminSeconds: 15, peakMb: 500 };
const HOUSE = ["random", "greedy", "minimax", "mcts", "perfect"];

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { seconds: { type: "string", default: "15" }, scale: { type: "string", default: "1" } },
});
const names = positionals.length > 0 ? positionals : Object.keys(CASES);
for (const name of names)
  if (!CASES[name]) throw new Error(`There is no case "${name}". There are: ${Object.keys(CASES).join(", ")}.`);
const size = (count) => Math.ceil(count * Number(values.scale));
const honestUrl = await startInstantBots();

/** How long the admin's tournament takes to store a game of the honest bot. */
async function timeAdmin(admin) {
  const startedAt = performance.now();
  const seconds = () => (performance.now() - startedAt) / 1000;
  const { id } = await admin.startTournament({ bots: ["honest", "minimax"], games: 2 });
  while ((await admin.tournament(id)).games === 0 && seconds() < TARGET.adminSeconds) await sleep(100);
  return seconds();
}

async function run({ prepare, against, check, needsTls }) {
  const end = new AbortController();
  setMaxListeners(0, end.signal);
  const certificate = needsTls && makeCertificate(newFolder());
  if (certificate) process.env.NODE_EXTRA_CA_CERTS = certificate.file;
  const { url, pid, admin, stop } = await startServe(newFolder(), ["--allow-bots", "127.0.0.1"]);
  try {
    const { seen, urlOf } = await serveBots(end.signal, certificate);
    const honest = clientAt("127.0.0.3", url, (_, name) => `${honestUrl}/${name}`, end.signal);
    const greedy = { ...clientAt("127.0.0.2", url, urlOf, end.signal), honest, seen, size };
    await prepare?.(greedy);
    await honest.submit("honest");
    const window = sleep(1000 * Number(values.seconds)).then(() => Date.now());
    await against?.(greedy);
    const endedAt = await window;
    const adminSeconds = await timeAdmin(admin);
    let games = 0;
    for (let cursor; cursor !== null; ) {
      const page = await admin.games({ bot: "honest", limit: 200, cursor });
      games += page.games.filter(({ tournament, date }) => !tournament && Date.parse(date) <= endedAt).length;
      cursor = page.next;
    }
    await check?.(greedy);
    let forfeits = 0;
    for (const name of [...HOUSE, "honest"]) forfeits += (await admin.bot(name)).forfeits.length;
    return { rate: games / Number(values.seconds), adminSeconds, peakMb: memoryMb(pid), forfeits };
  } finally {
    end.abort();
    await stop("SIGKILL");
  }
}

// Which house bots it happens to meet makes a difference, so the rate alone is the mean of two runs.
const rates = [(await run({})).rate, (await run({})).rate];
const alone = (rates[0] + rates[1]) / 2;
console.log(`Alone, the honest bot plays ${rates.map((rate) => rate.toFixed(1)).join(" and ")} rated games a second.`);
let misses = 0;
for (const name of names) {
  const { rate, adminSeconds, peakMb, forfeits, error } = await run(CASES[name]).catch((error) => ({ error }));
  const passed =
    rate >= TARGET.share * alone && adminSeconds < TARGET.adminSeconds && peakMb < TARGET.peakMb && !forfeits;
  if (!passed) misses++;
  const figures =
    error?.message ??
    `${rate.toFixed(1)} games a second (${whole((100 * rate) / alone)}%), the admin's first game in ` +
      `${adminSeconds.toFixed(1)} s, ${whole(peakMb)} MB, ${forfeits} forfeits by it or the house`;
  console.log(`${passed ? "pass" : "MISS"}  ${name.padEnd(15)} ${figures}`);
}
process.exit(misses > 0 ? 1 : 0);
