import fc from "fast-check";
import { expect, test } from "vitest";
import { escapeMarkdown, escapeTag } from "../../src/notation/escape.js";
import { ByteWriter, phraseOf } from "../../src/support/byte-writer.js";

const hundredths = fc.oneof(fc.nat(20_000), fc.nat(), fc.maxSafeNat()).map((count) => count / 100);
const step = fc.oneof(
  fc.string({ maxLength: 40 }).map((text) => [text, (out) => out.phrase(phraseOf(text))]),
  fc.string({ unit: "grapheme" }).map((text) => [text, (out) => out.text(text)]),
  fc.string({ unit: "grapheme" }).map((text) => [text, (out) => out.escaping(text, String)]),
  fc.oneof(hundredths, fc.integer(), fc.double()).map((value) => [JSON.stringify(value), (out) => out.number(value)]),
);

test("phrases, texts and numbers come out as their strings would, from a buffer of any size", () => {
  fc.assert(
    fc.property(fc.nat(64), fc.array(step, { maxLength: 30 }), (size, steps) => {
      const out = new ByteWriter(Buffer.allocUnsafe(size));
      for (const [, write] of steps) write(out);
      expect(String(out)).toBe(steps.map(([text]) => text).join(""));
    }),
    { numRuns: 1000 },
  );
});

test("a writer stays inside its part of a shared buffer", () => {
  const shared = Buffer.from("<.........>");
  const out = new ByteWriter(shared.subarray(1, 10));
  for (const text of ["a", "b", "cdefghijk"]) out.phrase(phraseOf(text));
  expect(String(out)).toBe("abcdefghijk");
  expect(String(shared)).toMatch(/^<.{9}>$/);
});

test("text that is copied unseen needs no escape in a tag or a table", () => {
  for (let code = 0; code < 256; code++) {
    const text = `a${String.fromCharCode(code)}`;
    const escaped = (raw) => escapeMarkdown(escapeTag(raw));
    const out = new ByteWriter();
    out.escaping(text, escaped);
    expect(String(out)).toBe(escaped(text));
  }
});
