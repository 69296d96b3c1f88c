/** Numbers as the terminal and the pages write them. */

/** The formatter is made on first use, because making it adds several milliseconds to a command's start. */
let whole: Intl.NumberFormat | undefined;

export function count(number: number): string {
  whole ??= new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
  return whole.format(number);
}

export const counted = (number: number, noun: string): string => `${count(number)} ${noun}${number === 1 ? "" : "s"}`;

export const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;

/** A number of any size: whole from 1,000 on, else to four significant digits, and with an exponent at the extremes. */
export function figure(number: number): string {
  const size = Math.abs(number);
  if (size >= 1e15 || (size > 0 && size < 1e-6)) return number.toExponential(2);
  return size >= 1000 ? count(number) : String(Number(number.toPrecision(4)));
}
