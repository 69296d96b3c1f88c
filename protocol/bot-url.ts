import { MAX_URL_CHARACTERS } from "./limits.js";

const SCHEME = /^(kaggle\+)?(https?:\/\/.*)$/is;

export const BOT_URL_RULE = "a URL that starts with http://, https://, kaggle+http:// or kaggle+https://";

export interface BotUrl {
  dialect: "native" | "kaggle";
  url: URL;
}

/** Reads a bot's URL; undefined if it is not one. */
export function parseBotUrl(text: string): BotUrl | undefined {
  const match = text.length <= MAX_URL_CHARACTERS ? SCHEME.exec(text.trim()) : null;
  if (!match || !URL.canParse(match[2])) return undefined;
  const url = new URL(match[2]);
  url.hash = "";
  return { dialect: match[1] ? "kaggle" : "native", url };
}

/** A Standard Webhooks secret: its prefix, then base64 as an encoder writes it, since the signer takes no other. */
export const SECRET =
  /^whsec_(?=.{4,128}$)(?:[A-Za-z0-9+/]{4})*(?:[A-Za-z0-9+/][AQgw]==|[A-Za-z0-9+/]{2}[AEIMQUYcgkosw048]=)?$/;
export const SECRET_RULE = "whsec_ followed by up to 128 characters of base64, as from: openssl rand -base64 32";
