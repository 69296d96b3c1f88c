import type { BotFunction } from "../../../bots/create-bot.js";
import { UsageError } from "../../support/errors.js";
import { FunctionPlayer } from "../function-player.js";
import type { BaseEndpoint, EndpointKind } from "./kind.js";

const SCHEME = "function:";

export interface FunctionEndpoint extends BaseEndpoint {
  kind: "function";
}

/** Only the name is stored, so an endpoint that is read back from its address has no function and cannot play. */
export const functionEndpoint = (name: string, play?: BotFunction): FunctionEndpoint => ({
  kind: "function",
  address: SCHEME + name,
  runsIn: "this-process",
  open({ signal }) {
    if (!play) throw new UsageError(`${name} is a function, so only the program that defines it can make it play.`);
    return new FunctionPlayer(play, signal);
  },
});

export const functionKind: EndpointKind<FunctionEndpoint> = {
  namedBy: "code",
  parse: (address) => (address.startsWith(SCHEME) ? functionEndpoint(address.slice(SCHEME.length)) : undefined),
};
