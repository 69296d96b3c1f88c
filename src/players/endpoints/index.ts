import { functionKind } from "./function.js";
import { houseKind } from "./house.js";
import { programKind } from "./program.js";
import { socketKind } from "./socket.js";
import { urlKind } from "./url.js";

const KINDS = [urlKind, houseKind, functionKind, socketKind, programKind] as const;

export type Endpoint = NonNullable<ReturnType<(typeof KINDS)[number]["parse"]>>;

/** The endpoint at a stored address. Text from a user must go through `readEndpoint` instead. */
export const parseEndpoint = (address: string): Endpoint | undefined =>
  KINDS.map((kind) => kind.parse(address)).find(Boolean);

/** The endpoint that a user's text names, among the kinds that this user may name. */
export const readEndpoint = (text: string, user: "anyone" | "host"): Endpoint | undefined =>
  KINDS.filter(({ namedBy }) => namedBy === "anyone" || namedBy === user)
    .map((kind) => (kind.read ?? kind.parse)(text))
    .find(Boolean);
