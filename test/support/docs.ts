import { readdirSync, readFileSync } from "node:fs";

export const PAGES = [
  "README.md",
  ...readdirSync("docs").flatMap((file) => (file.endsWith(".md") ? `docs/${file}` : [])),
];

export const read = (page) => readFileSync(page, "utf8");

/** A page's code blocks in one language. */
export const blocks = (page, language) =>
  [...read(page).matchAll(new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\``, "gms"))].map(([, code]) => code);
