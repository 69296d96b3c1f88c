import { printable, shellWord } from "../terminal.js";

/** A host's name, a path, a query or a password may be a secret. An IP address and a port are not. */
const PLAIN_URL = /^(kaggle\+)?https?:\/\/(localhost|[\d.]+|\[[\da-f:]+\])(:\d+)?\/?$/i;

const hideUrl = (word: string): string => word.replace(/[\w+]*:\/\/.*/s, (url) => (PLAIN_URL.test(url) ? url : "URL"));

/**
 * The lines that tell how to run a command again, with these options set. They may end up in a public log,
 * so they hold no secret. They leave out `--fresh`, which would set aside what is to be resumed.
 */
export function resumeCommand(words: string[], options: Record<string, string>): string {
  const dropped = ["--token", ...Object.keys(options)];
  const kept = words.filter(
    (word, at) => word !== "--fresh" && !dropped.includes(word.split("=")[0]) && !dropped.includes(words[at - 1]),
  );
  const [command, ...shown] = kept.map(hideUrl);
  const added = Object.entries(options).flat();
  // After `--`, an option would be taken for a bot.
  const all = shown.includes("--") ? [...added, ...shown] : [...shown, ...added];
  const line = `  ${printable(["c4arena", command, ...all].map(shellWord).join(" "))}`;
  const isWhole = kept.every((word) => hideUrl(word) === word);
  return isWhole ? line : `${line}\nPut each URL back in. They are left out here, since a URL can hold a secret.`;
}
