import { expect, test } from "vitest";
import { STARTERS } from "../../bots/starter-list.js";
import { cli, scratch } from "../support/cli.js";
import { has } from "../support/tools.js";

const TOOLS = { python: "python3", typescript: "node", java: "javac", go: "go", cpp: "c++", rust: "rustc" };

for (const [language, { files }] of Object.entries(STARTERS)) {
  test.runIf(has(TOOLS[language]) && has("bwrap"))(
    `the ${language} starter plays from its file, and as a hand-in`,
    async () => {
      const cwd = scratch();
      await cli(["init", "my-bot", "--language", language], { cwd });
      const flags = ["--bots", ".", "--games", "2", "--analysis-time", "0", "--json", "--out", scratch()];
      const { stdout, stderr } = await cli(["tournament", `./my-bot/${files[0]}`, "greedy", ...flags], { cwd });
      expect(JSON.parse(stdout), stderr).toMatchObject({ status: "finished", games: 6, forfeits: [] });
    },
  );
}
