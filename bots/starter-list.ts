/** The starters in `starters/`, by folder. The first file is the program, and `serve` runs it as a web server. */
export const STARTERS = {
  python: { language: "Python", files: ["bot.py"], serve: "python3 bot.py", change: "choose_move" },
  typescript: {
    language: "TypeScript",
    files: ["bot.ts", "package.json"],
    serve: "npx --yes tsx bot.ts",
    change: "chooseMove",
  },
  java: { language: "Java", files: ["Bot.java"], serve: "java Bot.java", change: "chooseMove" },
  go: { language: "Go", files: ["bot.go", "go.mod"], serve: "go run bot.go", change: "chooseMove" },
  cpp: {
    language: "C++",
    files: ["bot.cpp"],
    serve: "g++ -std=c++17 -O2 -pthread -o bot bot.cpp && ./bot",
    change: "chooseMove",
  },
  rust: { language: "Rust", files: ["bot.rs"], serve: "rustc -O bot.rs && ./bot", change: "choose_move" },
};
