import { type BotUrl, parseBotUrl } from "../../../protocol/bot-url.js";
import { DIALECTS } from "../dialects/index.js";
import type { BaseEndpoint, EndpointKind } from "./kind.js";

/** A bot that is a web server. */
export interface UrlEndpoint extends BaseEndpoint {
  kind: "url";
  url: URL;
  dialect: BotUrl["dialect"];
}

export const urlEndpoint = (url: URL, dialect: BotUrl["dialect"]): UrlEndpoint => ({
  kind: "url",
  address: `${dialect === "kaggle" ? "kaggle+" : ""}${url.href}`,
  runsIn: "any-process",
  url,
  dialect,
  refuses: DIALECTS[dialect].refuses,
  open: ({ http }, options) => http.player({ url, dialect }, options),
});

export const urlKind: EndpointKind<UrlEndpoint> = {
  namedBy: "anyone",
  parse(address) {
    const parsed = parseBotUrl(address);
    return parsed && urlEndpoint(parsed.url, parsed.dialect);
  },
};
