/** The starters in `starters/`, by folder. The first file is the program, and `run` starts it when given its path. */
export const STARTERS = {
  python: { language: "Python", files: ["bot.py"], run: "python3", change: "choose_move" },
  typescript: { language: "TypeScript", files: ["bot.ts", "package.json"], run: "npx --yes tsx", change: "chooseMove" },
  java: { language: "Java", files: ["Bot.java"], run: "java", change: "chooseMove" },
  go: { language: "Go", files: ["bot.go", "go.mod"], run: "go run", change: "chooseMove" },
};
