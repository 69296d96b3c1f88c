/** How many more brackets a piece of JSON opens than it closes, and the most that it has open at once. */
export function nestingOf(text: string): { open: number; deepest: number } {
  let open = 0;
  let deepest = 0;
  let inString = false;
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (character === '"') inString = !inString;
    else if (inString) at += Number(character === "\\");
    else if (character === "{" || character === "[") deepest = Math.max(deepest, ++open);
    else if (character === "}" || character === "]") open--;
  }
  return { open, deepest };
}
