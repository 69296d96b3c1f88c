// A pasted game is not stored. Its address holds it instead.
import { promisify } from "node:util";
import { deflateRaw, inflateRaw } from "node:zlib";
import { ARENA_LIMITS } from "../../../protocol/arena-limits.js";
import { Refusal } from "../../arena/refusal.js";
import { type Query, withQuery } from "../views/paths.js";
import type { Form } from "./forms.js";

/** A redirect names the address, and by default nginx takes 4 KiB of headers from the arena. */
const MAX_ADDRESS_CHARACTERS = 2800;

/** The address of a text, plain if it is short and else compressed. Undefined if it is too long even so. */
export async function addressOf(text: string, options: Query = {}): Promise<string | undefined> {
  const plain = withQuery("/analysis", { text, ...options });
  if (plain.length <= MAX_ADDRESS_CHARACTERS) return plain;
  const packed = withQuery("/analysis", {
    packed: (await promisify(deflateRaw)(text)).toString("base64url"),
    ...options,
  });
  return packed.length <= MAX_ADDRESS_CHARACTERS ? packed : undefined;
}

/** Gives a form that was read from such an address its `text`. */
export async function unpack(form: Form): Promise<void> {
  const packed = form.text("packed");
  if (!packed) return;
  const limit = { maxOutputLength: ARENA_LIMITS.bodyBytes };
  const text = await promisify(inflateRaw)(Buffer.from(packed, "base64url"), limit).catch(() => {
    throw new Refusal(400, "This link has been cut short or changed. Ask for it again, or paste the game below.");
  });
  form.fields.set("text", text.toString());
}
