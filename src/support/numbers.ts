/** Numbers as the terminal and the pages write them. */

/** Made on first use, since that costs a command's start several milliseconds. */
let whole: Intl.NumberFormat | undefined;

export function count(number: number): string {
  whole ??= new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
  return whole.format(number);
}

export const counted = (number: number, noun: string): string => `${count(number)} ${noun}${number === 1 ? "" : "s"}`;

export const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;
