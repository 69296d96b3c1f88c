import { type HouseBotName, isHouseBot } from "../../../bots/house/names.js";
import type { BaseEndpoint, EndpointKind } from "./kind.js";

const SCHEME = "house:";
/** House bots keep no state, and their wait for a core is off the clock, so they can play many games at once. */
const CONCURRENCY = 16;

export interface HouseEndpoint extends BaseEndpoint {
  kind: "house";
  name: HouseBotName;
}

export const houseEndpoint = (name: HouseBotName): HouseEndpoint => ({
  kind: "house",
  address: SCHEME + name,
  runsIn: "any-process",
  name,
  defaultName: name,
  concurrency: CONCURRENCY,
  open: ({ house }, { account }) => house.player(name, account),
});

const named = (name: string): HouseEndpoint | undefined => (isHouseBot(name) ? houseEndpoint(name) : undefined);

export const houseKind: EndpointKind<HouseEndpoint> = {
  namedBy: "host",
  parse: (address) => (address.startsWith(SCHEME) ? named(address.slice(SCHEME.length)) : undefined),
  read: (text) => named(text.trim().toLowerCase()),
};
