/** Numbers as the terminal and the pages write them. */

/** The formatter is made on first use, because making it adds several milliseconds to a command's start. */
let whole: Intl.NumberFormat | undefined;

export function count(number: number): string {
  whole ??= new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
  return whole.format(number);
}

export const counted = (number: number, noun: string): string => `${count(number)} ${noun}${number === 1 ? "" : "s"}`;

export const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;
