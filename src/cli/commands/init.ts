import { constants, copyFileSync, existsSync, mkdirSync } from "node:fs";
import { basename, isAbsolute, join, resolve, sep } from "node:path";
import { type Command, Option } from "commander";
import { isHouseBot } from "../../../bots/house/names.js";
import { DEFAULT_BOT_ADDRESS } from "../../../bots/listen.js";
import { STARTERS } from "../../../bots/starter-list.js";
import { BOT_NAME } from "../../../protocol/names.js";
import { InputError } from "../../support/errors.js";
import { packagePath } from "../../support/package-path.js";
import { printable, shellWord } from "../terminal.js";

type Language = keyof typeof STARTERS;

function writeStarter(folder: string, language: Language): void {
  const { files } = STARTERS[language];
  const taken = files.map((file) => join(folder, file)).filter((path) => existsSync(path));
  if (taken.length > 0) {
    throw new InputError(`Nothing was written, since it would overwrite ${taken.join(" and ")}. Name another folder.`);
  }
  try {
    mkdirSync(folder, { recursive: true });
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    const cause = code === "EEXIST" || code === "ENOTDIR" ? "a file is in the way" : code;
    throw new InputError(`Cannot make the folder ${JSON.stringify(folder)} (${cause}). Name another.`);
  }
  for (const file of files) {
    copyFileSync(packagePath(`bots/starters/${language}/${file}`), join(folder, file), constants.COPYFILE_EXCL);
  }
}

function nextSteps(folder: string, language: Language): string {
  const { files, serve, change } = STARTERS[language];
  // Python's installer for Windows makes no python3.
  const command = process.platform === "win32" ? serve.replace("python3", "py") : serve;
  const program = join(folder, files[0]);
  const bot = printable(
    shellWord(isAbsolute(program) || program.startsWith(`..${sep}`) ? program : `.${sep}${program}`),
  );
  const name = basename(resolve(folder));
  return `Wrote ${printable(program)}. It plays at random until you change ${change}().

Play it against a house bot:
  c4arena tournament ${bot} greedy

Enter it in an arena, from any network (--server URL names the arena):
  c4arena connect ${BOT_NAME.test(name) && !isHouseBot(name) ? name : "my-bot"} ${bot}

Or serve it at http://${DEFAULT_BOT_ADDRESS.host}:${DEFAULT_BOT_ADDRESS.port}, by running this in its folder:
  ${command}
`;
}

export function register(program: Command): void {
  program
    .command("init")
    .description("write a starter bot that runs at once and plays every variant")
    .argument("<dir>", "the folder to write it in; no file there is overwritten")
    .addOption(
      new Option("--language <language>", "the starter's language")
        .choices(Object.keys(STARTERS))
        .default("typescript"),
    )
    .addHelpText("after", "\nExample:\n  c4arena init my-bot --language python")
    .action((folder: string, { language }: { language: Language }) => {
      writeStarter(folder, language);
      process.stdout.write(nextSteps(folder, language));
    });
}
