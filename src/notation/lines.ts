/** Where a shortcut stopped in the text, and how many whole lines it took. */
export interface Skimmed {
  end: number;
  lines: number;
}

/** The line on which `text` ends, if it starts on line `first`. */
export function lineAt(first: number, text: string): number {
  let line = first;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) line++;
  return line;
}

/** Cuts text that arrives in pieces into lines, whichever of LF, CRLF and CR ends them. */
export class Lines {
  /** The start of the line that has not ended yet. */
  partial = "";
  private afterCarriageReturn = false;
  /** How many lines have been passed on. */
  number = 0;

  /** A line longer than `maxCharacters` is cut short, but stays over that length so that the caller can tell. */
  constructor(
    private readonly maxCharacters: number,
    private readonly onLine: (text: string, number: number) => void,
    /** A shortcut that may take several whole lines, from line `number` at `from`. */
    private readonly skim: (text: string, from: number, number: number) => Skimmed | undefined,
  ) {}

  push(piece: string): void {
    if (piece === "") return;
    const text = piece.includes("\r") ? piece.replace(/\r\n?/g, "\n") : piece;
    let from = this.afterCarriageReturn && piece[0] === "\n" ? 1 : 0;
    this.afterCarriageReturn = piece.endsWith("\r");
    for (let end = text.indexOf("\n", from); end >= 0; end = text.indexOf("\n", from)) {
      const skimmed = this.partial === "" ? this.skim(text, from, this.number + 1) : undefined;
      this.number += skimmed?.lines ?? 1;
      if (!skimmed) this.onLine(this.partial + text.slice(from, end), this.number);
      this.partial = "";
      from = skimmed?.end ?? end + 1;
    }
    if (this.partial.length <= this.maxCharacters) this.partial += text.slice(from);
  }

  end(): void {
    this.afterCarriageReturn = false;
    if (this.partial) this.push("\n");
  }
}
