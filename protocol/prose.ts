import { z } from "zod";
import { ARENA_LIMITS } from "./arena-limits.js";

const { lineCharacters, textCharacters } = ARENA_LIMITS;
const LINE_RULE = `must be one line of up to ${lineCharacters} characters`;
const TEXT_RULE = `must be plain text of up to ${textCharacters} characters`;

/** Control characters other than a line break, halves of characters, and marks that turn the rest of a page around. */
const UNPRINTABLE = /[^\P{Cc}\n]|[\p{Cs}\u2028\u2029\u202a-\u202e\u2066-\u2069]/u;

export const isOneLine = (text: string): boolean => !UNPRINTABLE.test(text) && !text.includes("\n");

/** One line that a person wrote, to be shown to others. */
export const lineSchema = z.string(LINE_RULE).trim().max(lineCharacters, LINE_RULE).refine(isOneLine, LINE_RULE);

/** Such a line from a spreadsheet's cell, whose line breaks and other unprintable characters become spaces. */
export const cellLineSchema = z
  .string(LINE_RULE)
  .overwrite((text) => text.split(UNPRINTABLE).join(" ").replace(/\s+/g, " ").trim())
  .max(lineCharacters, LINE_RULE);

/** A few such lines. */
export const textSchema = z
  .string(TEXT_RULE)
  .overwrite((text) => text.replace(/\r\n?/g, "\n").replaceAll("\t", " ").trim())
  .max(textCharacters, TEXT_RULE)
  .refine((text) => !UNPRINTABLE.test(text), TEXT_RULE);
