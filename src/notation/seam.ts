const SEAMS = [
  // After a blank line, a Game tag always begins a game.
  /\n\r?\n(?=\[Game "[^"\\\n]*"\])/,
  // So does any tag, if turns came before that line.
  /\n\d+\. [^{\n]*\n\r?\n(?=\[\w+ "[^"\\\n]*"\])/,
  // No comma follows this record, so it is not part of a list.
  /\}\r?\n(?=\{"\w+":)/,
  // One digit string follows another.
  /\n\d{3,}\r?\n(?=\d{3,}\r?\n)/,
];

/**
 * A place in an excerpt of a file where one game ends and another begins, or −1. Reading the two sides
 * apart gives what reading on would, so they can go to different threads.
 */
export function findSeam(excerpt: string): number {
  for (const seam of SEAMS) {
    const match = seam.exec(excerpt);
    if (match) return match.index + match[0].length;
  }
  return -1;
}
