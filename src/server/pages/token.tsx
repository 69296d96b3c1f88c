import { hashOf } from "../../arena/access.js";
import type { RosterBot } from "../../arena/roster.js";
import { managePath } from "../views/paths.js";
import { Card, Code } from "./parts.js";
import type { PageContext } from "./site.js";

/** The token that the form before this page issued, for as long as it is the bot's. */
export function issuedToken({ var: { receipt } }: PageContext, bot: RosterBot): string | undefined {
  const token = receipt?.outcome.token;
  return token && hashOf(token) === bot.tokenHash ? token : undefined;
}

export const Token = ({ name, token }: { name: string; token: string | undefined }) =>
  token ? (
    <Card title="Your token" aside="Shown only here, for up to an hour">
      <Code id="token" text={token} />
      <p>
        Keep it like a password: it signs you in here, and it is your key to the API. The arena stores only its hash.
      </p>
    </Card>
  ) : (
    <Card title="Your token" aside="No longer shown">
      <p>
        The arena stores only its hash. If you did not save it, <a href={managePath(name)}>replace the token</a>, which
        any browser that is signed in can do.
      </p>
    </Card>
  );
